"""The journal: its list, the dice bar, the side panel and the full page."""

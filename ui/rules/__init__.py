"""The catalog, the rule tables and the settings of any game."""

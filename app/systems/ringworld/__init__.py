"""Ringworld (Chaosium, 1984)."""

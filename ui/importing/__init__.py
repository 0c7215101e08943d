"""Importing by menu, drop or paste, always through a preview."""

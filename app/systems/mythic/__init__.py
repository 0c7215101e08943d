"""Mythic: ranks, fate questions, sheets, scenes and random events."""

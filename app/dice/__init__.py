"""Dice notation, the sources that dice come from, rolling and exact odds."""

"""The benchmark: `python3 packaging/dev.py bench`. docs/speed.md gives its method."""

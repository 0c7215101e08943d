"""The work behind `dev.py`. It uses the standard library alone, as it runs before any set-up."""

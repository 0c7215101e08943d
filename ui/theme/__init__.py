"""One look for the whole app: colors, type and icons."""

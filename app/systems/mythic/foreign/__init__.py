"""Other people's files: the journals of two Mythic apps, and lists of characters."""

"""The journals of two other Mythic apps."""

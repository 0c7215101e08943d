"""What a GM can do in Mythic."""

"""What a GM can do in Ringworld."""

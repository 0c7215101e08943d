"""What a GM can do in Blood Reigns."""

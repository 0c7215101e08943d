"""The rules of 1PD6: Blood Reigns."""

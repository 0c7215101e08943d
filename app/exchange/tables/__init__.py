"""Reading random tables from other people's files."""

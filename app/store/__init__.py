"""The campaign file: one SQLite database, with its history, migrations and backups."""

"""The SQLite file: every query and every transaction."""

"""The plain forms: the table's jobs, for programs and for browsers without scripts."""

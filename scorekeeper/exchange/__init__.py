"""The files that a scorebook is exported to and imported from. See docs/data.md."""

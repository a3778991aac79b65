"""The rules of Scopa. Standard library only, and no I/O."""

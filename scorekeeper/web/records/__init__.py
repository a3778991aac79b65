"""The record book: the pages that need the computer."""

"""The table: the one page on which phones score, and the route by which it syncs."""

"""A file for each kind of point. Family Scopa has `most`, `holder` and `each`."""

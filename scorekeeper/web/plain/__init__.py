"""The plain forms: the small app of docs/interface.md, for programs and without scripts."""

"""Speed, as ratios measured in one run on loopback. docs/speed.md has the method."""

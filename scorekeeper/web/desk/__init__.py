"""The desk: inviting, the link, players' names, export and import. Each needs the computer."""

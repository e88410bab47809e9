"""`/gm games`: the games of a server, as files."""

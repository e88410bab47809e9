"""What happened to a character: stored as facts, and put into words when it is read."""

"""What each command and control does. A handler takes a visit, and returns its reply."""

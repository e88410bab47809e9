"""What each command and control does. A handler takes a context, and returns its reply."""

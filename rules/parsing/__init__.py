"""Text, lists and numbers as people type them."""

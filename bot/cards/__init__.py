"""A character as a file: the index card, and the other exports."""

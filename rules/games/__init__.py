"""A game file's models, and loading and checking one."""

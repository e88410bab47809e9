"""Character creation: one machine, and the kinds of step that a game file lists."""

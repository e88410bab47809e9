"""`/attack`: a check that hurts, and the target's answer to it."""

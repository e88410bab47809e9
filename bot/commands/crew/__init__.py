"""`/crew`: the group that characters form, with its goals, its ship and its gaps."""

"""`/newchar`, and the wizard that it opens."""

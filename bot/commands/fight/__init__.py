"""`/fight`: one live board in a channel."""

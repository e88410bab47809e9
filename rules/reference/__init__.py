"""The pages of `/rules`, drawn from the same file that runs the game."""

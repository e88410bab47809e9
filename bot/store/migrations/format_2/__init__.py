"""What the step from format 1 to format 2 is made of.

It works on plain dicts and has its own constants, so that later changes to the models and the game
files leave it as it is.
"""

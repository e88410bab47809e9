"""How large a formula may be. Each limit is set well above real use."""

LENGTH = 300
NESTING = 10
DICE = 1000  # in one roll, with its rerolls and explosions
SIDES = 1_000_000
DIGITS = 12
PRODUCT = 10**15  # so that a formula full of products still adds up within 64 bits
REPEATS = 30
LABEL = 100

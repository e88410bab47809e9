"""The games. Pure and synchronous: no Discord, no database, no clock, and dice are passed in.

Every string that leaves this package is plain text, never markup.
"""

"""Slash commands and the click listener. Each declares its options and makes one call."""

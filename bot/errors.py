"""Errors for whoever hosts the bot."""


class HostError(Exception):
    """Muster cannot start or finish a job. The message is one line that says what to do."""

"""The one error whose message is meant for users."""


class Refusal(ValueError):
    """What was asked cannot be done. The message names the cause and says what to do.

    It is a `ValueError` so that pydantic reports one raised in a validator with its field.
    """

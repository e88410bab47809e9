"""The one error whose message is meant for users."""

from pydantic import ValidationError


class Refusal(ValueError):
    """What was asked cannot be done. The message names the cause and says what to do.

    It is a `ValueError` so that pydantic reports one raised in a validator with its field.
    """

    @classmethod
    def naming_fields(cls, error: ValidationError) -> "Refusal":
        problems = []
        causes = [p for p in error.errors() if p["type"] != "default_factory_not_called"]
        for problem in causes[:3]:
            field = ".".join(str(part)[:40] for part in problem["loc"] if part != "[key]")
            message = problem["msg"].removeprefix("Value error, ").rstrip(".")
            problems.append(f"{field}: {message}." if field else f"{message}.")
        return cls("\n".join(problems))

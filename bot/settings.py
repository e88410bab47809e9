"""Settings, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HostError
from rules.parsing.text import tidy

_QUOTES = "\"'“”‘’"


class Host(NamedTuple):
    """What members are told about whoever runs the bot."""

    contact: str = ""
    privacy_url: str = ""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    muster_database: Path = Field(
        default_factory=lambda: user_data_path("muster", appauthor=False) / "muster.db"
    )
    muster_contact: str = ""
    muster_privacy_url: str = ""

    @field_validator("muster_database", mode="before")
    @classmethod
    def _as_typed(cls, path: object) -> Path:
        return Path(str(path).strip().strip(_QUOTES)).expanduser().resolve()

    def token(self) -> str:
        token = tidy(self.discord_token.get_secret_value()).strip(_QUOTES).removeprefix("Bot ")
        if not token:
            raise HostError(
                "DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-bot-token in the environment or "
                "in .env, or try `muster demo`, which needs none."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise HostError("DISCORD_TOKEN holds a space or a stray character. Copy it again.")
        return token

    def host(self) -> Host:
        contact = tidy(self.muster_contact).strip(_QUOTES)
        link = tidy(self.muster_privacy_url).strip(f"{_QUOTES}<>")
        if len(contact) > 200:
            raise HostError("MUSTER_CONTACT is longer than 200 characters.")
        if link and not re.fullmatch(r"https?://[^\s<>]{1,500}", link):
            raise HostError("MUSTER_PRIVACY_URL must be one web address, starting with https://.")
        return Host(contact, link)


def load() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise HostError("The .env file is not UTF-8. Save it again with that encoding.") from None
    except (ValidationError, RuntimeError):
        raise HostError(
            "MUSTER_DATABASE is not a path that this system and locale can use."
        ) from None
    except OSError as error:
        raise HostError(f"Can't read .env: {error.strerror}.") from None

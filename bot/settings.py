"""Settings, from the environment or a `.env` file in the working folder."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import HostError
from rules.parsing.text import tidy

_QUOTES = "\"'“”‘’"
_QUOTED = re.compile(f'^[{_QUOTES}]([^"“”]*)[{_QUOTES}]$')
_OURS = re.compile(r"\b(?:DISCORD_TOKEN|MUSTER[\w-]+)", re.IGNORECASE)
_VARIABLE = re.compile(r"(?<![^/\\])(?:\$\{?\w+\}?|%\w+%)")
# Between double quotes, `.env` reads the \t of C:\temp as a tab. No path has those.
_AS_TYPED = str.maketrans(
    {code: f"\\{name}" for code, name in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
)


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
    def _as_typed(cls, value: object) -> Path:
        if isinstance(value, Path):
            return value.resolve()
        return _database_path(str(value).strip().strip(_QUOTES).translate(_AS_TYPED))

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
        contact = _QUOTED.sub(r"\1", tidy(self.muster_contact))
        link = tidy(self.muster_privacy_url).strip(f"{_QUOTES}<>")
        if len(contact) > 200:
            raise HostError("MUSTER_CONTACT is longer than 200 characters.")
        if link and not re.fullmatch(r"https?://[^\s<>]{1,500}", link):
            raise HostError("MUSTER_PRIVACY_URL must be one web address, starting with https://.")
        return Host(contact, link)


def _database_path(typed: str) -> Path:
    literal = Path(typed).expanduser()
    # A database that is already there is the one meant, however odd its folder's name.
    if literal.is_file():
        return literal.resolve()
    expanded = os.path.expandvars(typed)
    if variable := _VARIABLE.search(expanded):
        raise HostError(f"MUSTER_DATABASE holds {variable[0]}, which is not set. Write it out.")
    if os.name != "nt" and re.search(r"\\|^[A-Za-z]:/", expanded):
        raise HostError(f"MUSTER_DATABASE is a Windows path ({typed}), and this is not Windows.")
    if re.match(r"\\(?!\\)", expanded):
        raise HostError("MUSTER_DATABASE names no drive. Start it with one, such as C:.")
    path = Path(expanded).expanduser().resolve()
    if path.is_dir() or (expanded.endswith(("/", "\\")) and not path.is_file()):
        raise HostError(f"MUSTER_DATABASE is a folder. Name a file, such as {path / 'muster.db'}.")
    return path


def _check_env_file(file: Path) -> None:
    """A setting that is skipped or half read would start the bot on a new, empty database."""
    with file.open(encoding="utf-8-sig") as text:
        lines = list(parse_stream(text))
    for number, line in enumerate(lines):
        ours = _OURS.search(line.original.string if line.error else line.key or "")
        if not ours or (name := ours[0].upper()) in os.environ:
            continue
        if name.lower() not in Settings.model_fields:
            settings = ", ".join(Settings.model_fields).upper()
            raise HostError(f"{name} in .env is not a setting. They are {settings}.")
        if line.error or line.value is None or line.key != ours[0]:
            raise HostError(f"Can't read {name} in .env. Write it as {name}=value.")
        known = {*os.environ, *(earlier.key for earlier in lines[:number])}
        for variable in re.findall(r"\$\{(\w+)\}", line.value):
            if variable not in known:
                raise HostError(f"{name} holds ${{{variable}}}, which is not set. Write it out.")


def load() -> Settings:
    try:
        if (file := Path(".env")).is_file():
            _check_env_file(file)
        return Settings()
    except UnicodeDecodeError:
        raise HostError("The .env file is not UTF-8. Save it again with that encoding.") from None
    except (ValidationError, RuntimeError):
        raise HostError(
            "MUSTER_DATABASE is not a path that this system and locale can use."
        ) from None
    except OSError as error:
        raise HostError(f"Can't read .env: {error.strerror}.") from None

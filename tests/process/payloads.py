"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
import time

APPLICATION_ID = 1000
OWNER_ID = 7
MANAGE_SERVER = 1 << 5
EPHEMERAL = 1 << 6
LOADING = 1 << 7
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_sequence = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_sequence) % (1 << 22)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION_ID) | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Muster",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def member(user_id, permissions=0):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": str(permissions),
    }


def guild(guild_id):
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "owner_id": str(OWNER_ID),
        "unavailable": False,
        "member_count": 1,
        "members": [member(APPLICATION_ID)],
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": "0", "colors": {}}],
    }


def message(channel_id, body, message_id=None):
    return {
        "id": message_id or str(snowflake()),
        "channel_id": str(channel_id),
        "author": BOT,
        "type": 0,
        "timestamp": _LONG_AGO,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def interaction(kind, data, token, guild_id, channel_id, by, clicked=None):
    payload = {
        "id": str(snowflake()),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": token,
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "table", "position": 0},
        "member": by,
        "app_permissions": str((1 << 50) - 1),
        "attachment_size_limit": 10 << 20,
    }
    return payload | {"message": clicked} if clicked else payload


def command(name, options, focused=None):
    root, *subcommand = name.split()
    given = [
        {
            "name": key,
            "type": {str: 3, int: 4, bool: 5}[type(value)],
            "value": value,
            "focused": key == focused,
        }
        for key, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": root, "type": 1, "options": given}


def submission(modal, typed):
    boxes = [{"type": 4, "custom_id": key, "value": value} for key, value in typed.items()]
    labels = [{"type": 18, "component": box} for box in boxes]
    return {"custom_id": modal["custom_id"], "components": labels}

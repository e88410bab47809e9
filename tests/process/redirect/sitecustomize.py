"""Python loads this at start when its folder is on PYTHONPATH. It points discord.py at loopback."""

import importlib
import os
import sys

for name in os.environ.get("STAND_IN_HIDES", "").split():
    sys.modules[name] = None

if "STAND_IN_KEEPS_PRIORITY" in os.environ:
    os.nice = lambda increment: 0

# A child of the bot, such as the typesetter, has no use for discord.py.
if port := os.environ.pop("STAND_IN_PORT", None):
    discord, yarl = map(importlib.import_module, ("discord", "yarl"))
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")

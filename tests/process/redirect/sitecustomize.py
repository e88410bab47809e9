"""Python loads this at start when its folder is on PYTHONPATH. It points discord.py at loopback."""

import importlib
import os
import sys

for name in os.environ.get("STAND_IN_HIDES", "").split():
    sys.modules[name] = None

discord, yarl = map(importlib.import_module, ("discord", "yarl"))
address = f"127.0.0.1:{os.environ['STAND_IN_PORT']}"
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

"""The floor: a stock discord.py bot that answers with the requests that Muster was seen to make.

With `--usual` it also saves each click the usual way: aiosqlite's defaults, and one commit.
"""

import asyncio
import io
import json
import os
import sys
from pathlib import Path

import discord
from discord import app_commands, ui

RECORDING = json.loads(Path("recording.json").read_bytes())
SELECTS = {5: ui.UserSelect, 6: ui.RoleSelect, 8: ui.ChannelSelect}


def item(spec, row):
    shared = {"custom_id": spec["custom_id"], "row": row, "disabled": spec.get("disabled", False)}
    if spec["type"] == 2:
        return ui.Button(label=spec["label"], style=discord.ButtonStyle(spec["style"]), **shared)
    shared |= {key: spec[key] for key in ("placeholder", "min_values", "max_values")}
    if spec["type"] == 3:
        return ui.Select(options=[discord.SelectOption(**o) for o in spec["options"]], **shared)
    return SELECTS[spec["type"]](**shared)


def message(body):
    view = ui.View(timeout=None)
    for number, row in enumerate(body.get("components", ())):
        for spec in row["components"]:
            view.add_item(item(spec, number))
    view.stop()
    if "embeds" not in body:
        return {"view": view}
    embeds = [discord.Embed.from_dict(embed) for embed in body["embeds"]]
    return {"content": body.get("content"), "embeds": embeds, "view": view}


def modal(body):
    built = ui.Modal(title=body["title"], custom_id=body["custom_id"])
    for label in body["components"]:
        box = label["component"]
        text = ui.TextInput(
            custom_id=box["custom_id"], default=box.get("value"), required=box["required"]
        )
        built.add_item(ui.Label(text=label["label"], component=text))
    built.stop()
    return built


async def replay(interaction, route, body, latest):
    """Returns the new message, if it made one."""
    response, data = interaction.response, body.get("data") or body
    private = bool((data.get("flags") or 0) & 64)
    files = (
        [discord.File(io.BytesIO(bytes(size)), "card.png")]
        if (size := body.get("uploaded"))
        else []
    )
    match route, body.get("type"):
        case "followup", _:
            send = interaction.followup.send
            return await send(**message(data), files=files, ephemeral=private, wait=True)
        case "post", _:
            channel = interaction.client.get_partial_messageable(interaction.channel_id)
            return await channel.send(**message(data), files=files)
        case "attach", _ if latest:
            await latest.edit(attachments=files)
        case "edit", _:
            await interaction.edit_original_response(**message(data), attachments=files)
        case _, 4:
            await response.send_message(**message(data), ephemeral=private)
        case _, 5:
            await response.defer(thinking=True, ephemeral=private)
        case _, 7:
            await response.edit_message(**message(data))
        case _, 8:
            await response.autocomplete([app_commands.Choice(**c) for c in data["choices"]])
        case _, 9:
            await response.send_modal(modal(data))
    return None


class Baseline(discord.Client):
    db = None

    async def setup_hook(self):
        if "--usual" in sys.argv:
            import aiosqlite

            self.db = await aiosqlite.connect("usual.db")
            await self.db.execute(
                "CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, state)"
            )

    async def on_ready(self):
        print("Ready:", flush=True)

    async def on_interaction(self, interaction):
        recorded = RECORDING[interaction.token.partition(".")[2]]
        # Muster sends a post beside its answer, so either may have arrived first.
        requests = sorted(recorded, key=lambda request: request[0] != "callback")
        is_click = interaction.message is not None and requests[0][1]["type"] != 9
        if self.db and is_click:
            row = (interaction.channel_id, json.dumps(interaction.data))
            await self.db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", row)
            await self.db.commit()
        latest = None
        for route, body in requests:
            latest = await replay(interaction, route, body, latest)


if __name__ == "__main__":
    client = Baseline(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    )
    asyncio.run(client.start(os.environ["DISCORD_TOKEN"]))

"""What was clicked or submitted, read from the raw interaction.

An ordinary control's id is just its route. A form, and the "Try again" button under a refused
one, put a header in front: `~fingerprint~nonce~panel~route`.
"""

from typing import Any, NamedTuple, cast

import discord


class CustomId(NamedTuple):
    route: str
    # The public message that this began on, or 0. A retry begins on one and is pressed on another.
    panel_id: int
    # Of the text that the form was prefilled with.
    fingerprint: str = ""
    has_header: bool = False

    def with_header(self, nonce: int = 0) -> str:
        return f"~{self.fingerprint}~{nonce}~{self.panel_id}~{self.route}"


def payload(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def read(interaction: discord.Interaction) -> CustomId:
    custom_id: str = payload(interaction).get("custom_id", "")
    if custom_id.startswith("~"):
        _, fingerprint, _, panel_id, route = custom_id.split("~", 4)
        return CustomId(route, int(panel_id), fingerprint, has_header=True)
    message = interaction.message
    return CustomId(custom_id, message.id if message and not message.flags.ephemeral else 0)


def is_submission(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.modal_submit


def is_pick(interaction: discord.Interaction) -> bool:
    """Whether it comes from a menu."""
    return payload(interaction).get("component_type") not in (
        None,
        discord.ComponentType.button.value,
    )


def typed_fields(interaction: discord.Interaction) -> dict[str, str]:
    boxes = [label["component"] for label in payload(interaction).get("components", ())]
    return {box["custom_id"]: box.get("value") or "" for box in boxes}

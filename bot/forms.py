"""Forms that survive a restart, and reopen with what was typed after a refusal.

A form's id is `fingerprint.nonce~control id`: its submission is routed like the control that
opened it. The nonce stops phones from showing text left over from an earlier form.
"""

from sqlite3 import Connection

import discord

from bot.replies import Open
from bot.routes import fingerprint
from bot.store import refused_forms
from bot.ui.controls import modal
from bot.visit import Visit, payload
from rules.prompts import Form
from rules.refusal import Refusal


def modal_for(interaction: discord.Interaction, db: Connection, step: Open) -> discord.ui.Modal:
    typed = refused_forms.typed(db, interaction.user.id, interaction.guild_id or 0, step.control_id)
    fields = [
        field._replace(default=typed.get(field.key, field.default)[: field.limit])
        for field in step.form.fields
    ]
    custom_id = f"{_prefilled(step.form)}.{interaction.id % 99991}~{step.control_id}"
    return modal(step.form._replace(fields=fields), custom_id)


def is_submission(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.modal_submit


def control_id(interaction: discord.Interaction) -> str:
    custom_id: str = payload(interaction)["custom_id"]
    return custom_id.partition("~")[2] if is_submission(interaction) else custom_id


def read_unchanged(visit: Visit, form: Form) -> dict[str, str]:
    """The submitted text, unless it would overwrite an edit made while the form was open."""
    if not payload(visit.interaction)["custom_id"].startswith(_prefilled(form)):
        raise Refusal(
            "That was changed while your form was open. Look at it first, or try again to replace "
            "it with what you typed."
        )
    return form.read(visit.fields)


def _prefilled(form: Form) -> str:
    return fingerprint([field.default for field in form.fields])

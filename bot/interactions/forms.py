"""Forms that survive a restart, and reopen with what was typed after a refusal."""

from sqlite3 import Connection

import discord

from bot.interactions import custom_ids
from bot.interactions.context import Context
from bot.interactions.replies import Open
from bot.interactions.routes import fingerprint
from bot.store import refused_forms
from bot.ui.components import Component, FileForm, button, file_modal, modal
from rules.prompts import Form
from rules.refusal import Refusal

_NONCES = 99991


def modal_for(interaction: discord.Interaction, db: Connection, opening: Open) -> discord.ui.Modal:
    opener = custom_ids.read(interaction)
    if isinstance(opening.form, FileForm):
        address = custom_ids.CustomId(opening.control_id, opener.panel_id)
        return file_modal(opening.form, address.with_header(interaction.id % _NONCES))
    prefilled = _prefilled(opening.form)
    route = opener.route if opener.has_header else opening.control_id
    refused = refused_forms.get(db, interaction.user.id, interaction.guild_id or 0, route)
    # Unless asked for by "Try again", abandoned text must not hide what has changed since.
    typed = (
        refused.fields
        if refused and (opener.has_header or refused.fingerprint == prefilled)
        else {}
    )
    fields = [
        field._replace(default=typed.get(field.key, field.default)[: field.limit])
        for field in opening.form.fields
    ]
    # The nonce stops phones from showing text left over from an earlier form.
    address = custom_ids.CustomId(opening.control_id, opener.panel_id, prefilled)
    return modal(
        opening.form._replace(fields=fields), address.with_header(interaction.id % _NONCES)
    )


def uploaded(interaction: discord.Interaction) -> discord.Attachment:
    """The file in a `FileForm`. discord.py hands it over only to a modal kept in memory."""
    (file,) = custom_ids.payload(interaction)["resolved"]["attachments"].values()
    return discord.Attachment(data=file, state=interaction._state)


def keep_for_retry(interaction: discord.Interaction, db: Connection) -> Component:
    """Store what a refused form held, and return the button that reopens it."""
    form = custom_ids.read(interaction)
    refused = refused_forms.Refused(form.fingerprint, custom_ids.typed_fields(interaction))
    refused_forms.keep(db, interaction.user.id, interaction.guild_id or 0, form.route, refused)
    return button("Try again…", form.with_header(), "forward")


def read_unchanged(context: Context, form: Form) -> dict[str, str]:
    """The submitted text, unless it would overwrite an edit made while the form was open."""
    if custom_ids.read(context.interaction).fingerprint != _prefilled(form):
        raise Refusal(
            "That was changed while your form was open. Look at it first, or try again to replace "
            "it with what you typed."
        )
    return form.read(context.fields)


def _prefilled(form: Form) -> str:
    return fingerprint([field.default for field in form.fields])

"""`/gm setup`: one private panel for everything that a server can choose."""

from typing import cast

import discord

from bot import permissions
from bot.app import Muster
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import servers
from bot.ui import text
from bot.ui.components import Component, button, channel_menu, menu, role_menu
from bot.ui.embeds import AMBER, Block, bold, pages
from rules.games.numbers import HouseRule
from rules.parsing.numbers import parse_number
from rules.prompts import Field, Form, Option
from rules.refusal import Refusal

_TO_POST = ("view_channel", "send_messages", "embed_links", "attach_files")
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
# What Discord calls a channel that the bot may not view.
_HIDDEN = "___hidden___"


def _lacking(granted: discord.Permissions, needed: tuple[str, ...], where: str) -> list[str]:
    names = [name.replace("_", " ").title() for name in needed if not getattr(granted, name)]
    return [f"I lack **{', '.join(names)}** in {where}."] if names else []


def _joined_server(context: Context) -> discord.Guild | None:
    """Commands also work where the bot user is absent, but it knows no roles or channels there."""
    return context.interaction.client.get_guild(context.server_id)


def _channel_name(context: Context, channel_id: int) -> str:
    guild = _joined_server(context)
    channel = guild and guild.get_channel(channel_id)
    if channel is None or channel.name == _HIDDEN:
        return "a channel that I can’t see"
    return text.escape(f"#{channel.name}")


def _problems(context: Context) -> list[str]:
    settings, guild = context.settings, _joined_server(context)
    if guild is None:
        link = cast(Muster, context.interaction.client).invite_link
        return [
            "This server has my commands, but I’m not a member of it, so I can’t post cards or "
            f"see roles. [Invite me]({link}&guild_id={context.server_id}), which takes Manage "
            "Server. Characters and settings are kept."
        ]
    if guild.unavailable:
        return ["Discord hasn’t told me this server’s roles and channels yet. Look again soon."]
    where_cards_go = here = context.interaction.app_permissions
    needed = _TO_POST + (_FOR_THREADS if settings.threads else ())
    problems = _lacking(here, needed, "this channel")
    if channel_id := settings.approval_channel_id:
        if channel := guild.get_channel(channel_id):
            where_cards_go = channel.permissions_for(guild.me)
            problems += _lacking(where_cards_go, _TO_POST[:3], _channel_name(context, channel_id))
        else:
            problems.append("I can’t find the channel for approval cards. Choose another.")
    if role_id := settings.gm_role_id:
        if not (role := guild.get_role(role_id)):
            problems.append("I can’t find the GM role. Choose another.")
        elif not (role.mentionable or where_cards_go.mention_everyone):
            problems.append(
                f"I can’t ping the {text.escape(role.name)} role. In its settings, let anyone "
                "mention it, or give me **Mention All Roles**."
            )
    return problems


def _rule_line(rule: HouseRule, value: int) -> str:
    default = "default" if value == rule.default else f"default: {rule.shown(rule.default)}"
    return f"{bold(rule.name)}: {rule.shown(value)} ({default})\n{text.escape(rule.effect)}"


def _panel(context: Context, *buttons: Component) -> Message:
    settings = context.settings
    channel_id = settings.approval_channel_id
    cards_go = _channel_name(context, channel_id) if channel_id else "where the player is"
    table = [
        f"**A GM is**: {text.escape(permissions.who_is_a_gm(context))}",
        f"**Approval cards**: {cards_go}",
        f"**A thread per character**: {'on' if settings.threads else 'off'}",
    ]
    offers, on = context.games.offers, [offer.id for offer in context.offers]
    offer_lines = [
        f"{bold(o.title)}: {'on' if o.id in on else 'off'}\n{text.escape(o.figures)}".strip()
        for o in offers
    ]
    blocks: list[Block] = [
        ("⚠️ Needs fixing", "\n".join(_problems(context))),
        ("The table", "\n".join(table)),
        ("Games on offer", "\n".join(offer_lines)),
    ]
    rule_options = []
    for game in context.games.values():
        rules, values = game.house_rules.values(), settings.rules_for(game)
        blocks.append(
            (
                f"{text.escape(game.title)} house rules",
                "\n\n".join(map(_rule_line, rules, values.values())),
            )
        )
        for rule, now in zip(rules, values.values(), strict=True):
            # A switch's option names the value to set, so that choosing it twice is harmless.
            target = int(not now) if rule.is_switch else ""
            effect = f"Turn {'on' if target else 'off'}" if rule.is_switch else f"Now {now}"
            value = f"{game.id}/{rule.id}/{target}"
            rule_options.append(Option(value, rule.name, f"{game.title} · {effect}"))
    threads = f"Turn threads {'off' if settings.threads else 'on'}"
    offer_options = [Option(offer.id, offer.title) for offer in offers]
    # Discord may reject a menu that starts on something deleted.
    guild = _joined_server(context)
    role = guild and guild.get_role(settings.gm_role_id or 0)
    channel = guild and guild.get_channel(channel_id or 0)
    rows = [
        role_menu("GM role", set_role.id(), role.id if role else None),
        channel_menu(
            "Channel for approval cards", set_channel.id(), channel.id if channel else None
        ),
        menu("Games on offer", set_offers.id(), offer_options, on, most=len(offers)),
        menu("Change a house rule…", pick_rule.id(), rule_options),
        [*buttons, button(threads, set_threads.id(int(not settings.threads)))],
    ]
    intro = "Changes save at once. Characters already started keep the rules they began with."
    return Message(pages("Server setup", intro, blocks, colour=AMBER), rows, private=True)


def show(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Send(_panel(context))]


def _change(context: Context, **changes: object) -> Reply:
    permissions.require_gm(context)
    context.settings = context.settings.model_copy(update=changes)
    servers.save_settings(context.db, context.server_id, context.settings)
    return [Update(_panel(context))]


def _chosen_id(context: Context) -> int | None:
    return int(context.values[0]) if context.values else None


@control("setup.role")
@saves
def set_role(context: Context) -> Reply:
    if _chosen_id(context) == context.server_id:
        raise Refusal("That would make everyone a GM. Choose a role that only your GMs have.")
    return _change(context, gm_role_id=_chosen_id(context))


@control("setup.channel")
@saves
def set_channel(context: Context) -> Reply:
    return _change(context, approval_channel_id=_chosen_id(context))


@control("setup.threads")
@saves
def set_threads(context: Context, on: int) -> Reply:
    return _change(context, threads=bool(on))


@control("setup.offers")
@saves
def set_offers(context: Context) -> Reply:
    offered = [offer.id for offer in context.games.offers]
    if not set(offered) & set(context.values):
        raise Refusal("Leave at least one game on offer.")
    return _change(context, withheld=[offer for offer in offered if offer not in context.values])


def _house_rule(context: Context, game_id: str, key: str) -> HouseRule:
    return context.games[game_id].house_rules[key]


@control("setup.rule")
@saves
def pick_rule(context: Context) -> Reply:
    game_id, key, target = context.values[0].split("/")
    if not target:
        # A form would leave the menu stuck on this rule if it were cancelled. A button never is.
        permissions.require_gm(context)
        label = f"Set {_house_rule(context, game_id, key).name}…"
        return [Update(_panel(context, button(label, number_form.id(game_id, key), "forward")))]
    rules = context.settings.rules_for(context.games[game_id]) | {key: target == "1"}
    return _change(context, house_rules=context.settings.house_rules | {game_id: rules})


@control("setup.number")
def number_form(context: Context, game_id: str, key: str) -> Reply:
    permissions.require_gm(context)
    rule = _house_rule(context, game_id, key)
    field = Field(
        "number",
        rule.name,
        10,
        str(context.settings.rules_for(context.games[game_id])[key]),
        rule.effect,
    )
    return [Open(number_form.id(game_id, key), Form("number", "House rule", [field]))]


@number_form.submit
def set_number(context: Context, game_id: str, key: str) -> Reply:
    rule = _house_rule(context, game_id, key)
    number = parse_number(context.fields["number"], rule.name, *rule.bounds)
    rules = context.settings.rules_for(context.games[game_id]) | {key: number}
    return _change(context, house_rules=context.settings.house_rules | {game_id: rules})

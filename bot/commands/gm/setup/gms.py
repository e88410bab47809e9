"""Who is a GM."""

from collections.abc import Mapping

from bot import permissions
from bot.commands.gm.setup import panel, problems
from bot.interactions import picked
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import campaigns
from bot.ui.components import button, members_menu, role_menu
from bot.ui.embeds import RED, notice
from bot.ui.text import escape
from rules import limits
from rules.refusal import Refusal


def _summary(context: Context) -> str:
    return escape(permissions.who_is_a_gm(context))


def _named(context: Context) -> dict[int, str]:
    return campaigns.named_gms(context.db, context.scope)


def _screen(context: Context) -> Message:
    # Discord may reject a menu that starts on something deleted.
    guild = problems.joined_server(context)
    role = guild and guild.get_role(context.settings.gm_role_id or 0)
    menus, pinged = [role_menu("GM role", set_role.id(), role.id if role else None)], "is"
    if context.has_campaigns:
        menus += [members_menu("GMs by name", set_named.id(), _named(context), limits.NAMED_GMS)]
        pinged = "and those named are"
    about = f"A GM is {_summary(context)}. The GM role {pinged} pinged for approvals."
    return panel.frame(context, TOPIC.title, about, problems.blocks(context), menus)


TOPIC = panel.SetupTopic("gms", "GMs", _summary, _screen)


def _ask_first(cause: str, go_ahead: str) -> Reply:
    warning = f"{cause}, so you would stop being a GM at once, and could not change this back."
    buttons = [
        button("Keep my rights", f"{panel.ROUTE}:{TOPIC.id}", "forward"),
        button("Give them up", go_ahead, "refuse"),
    ]
    return [Update(Message([notice("Give up your own GM rights?", warning, RED)], [buttons]))]


def _after_change(context: Context) -> Reply:
    if permissions.is_gm(context):
        return [Update(_screen(context))]
    return [Update(Message([notice("You are not a GM any more", f"A GM is {_summary(context)}.")]))]


@control("setup.role")
@saves
def set_role(context: Context) -> Reply:
    permissions.require_gm(context)
    if (role_id := panel.chosen_id(context)) == context.server_id:
        raise Refusal("That would make everyone a GM. Choose a role that only your GMs have.")
    if permissions.has_rights(context, role_id) or context.user_id in _named(context):
        return give_up_rights.on_click(context, role_id or 0)
    cause = "You don’t have that role" if role_id else "You are a GM only by your role"
    return _ask_first(cause, give_up_rights.id(role_id or 0))


@control("setup.role!")
@saves
def give_up_rights(context: Context, role_id: int) -> Reply:
    panel.change(context, gm_role_id=role_id or None)
    return _after_change(context)


@control("setup.named")
@saves
def set_named(context: Context) -> Reply:
    permissions.require_gm(context)
    chosen = picked.members(context.interaction)
    seen = {ticked.id for menu in panel.menus_as_seen(context) for ticked in menu.default_values}
    named = {gm: name for gm, name in _named(context).items() if gm not in seen or gm in chosen}
    named |= {gm: name for gm, name in chosen.items() if gm not in seen or gm in named}
    if len(named) > limits.NAMED_GMS:
        most = f"A campaign can name {limits.NAMED_GMS} GMs, and another GM has just added some."
        raise Stale(most, _screen(context))
    if context.user_id in named or permissions.has_rights(context, context.settings.gm_role_id):
        return _name(context, named)
    _name(context, named | {context.user_id: context.user_name})
    return _ask_first("The others are saved. You are a GM only by name", step_down.id())


@control("setup.named!")
@saves
def step_down(context: Context) -> Reply:
    permissions.require_gm(context)
    return _name(context, {gm: n for gm, n in _named(context).items() if gm != context.user_id})


def _name(context: Context, named: Mapping[int, str]) -> Reply:
    campaigns.name_gms(context.db, context.scope, named)
    return _after_change(context)

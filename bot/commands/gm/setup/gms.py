"""Who is a GM."""

from bot import permissions
from bot.commands.gm.setup import panel, problems
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import button, role_menu
from bot.ui.embeds import RED, notice
from bot.ui.text import escape
from rules.refusal import Refusal


def _summary(context: Context) -> str:
    return escape(permissions.who_is_a_gm(context))


def _screen(context: Context) -> Message:
    # Discord may reject a menu that starts on something deleted.
    guild = problems.joined_server(context)
    role = guild and guild.get_role(context.settings.gm_role_id or 0)
    about = f"A GM is {_summary(context)}. The GM role is pinged for approvals."
    menu = role_menu("GM role", set_role.id(), role.id if role else None)
    return panel.frame(TOPIC.title, about, problems.blocks(context), [menu])


TOPIC = panel.Topic("gms", "GMs", _summary, _screen)


def _would_stay_a_gm(context: Context, role_id: int | None) -> bool:
    settings = context.settings
    context.settings = settings.model_copy(update={"gm_role_id": role_id})
    stays, context.settings = permissions.is_gm(context), settings
    return stays


@control("setup.role")
@saves
def set_role(context: Context) -> Reply:
    permissions.require_gm(context)
    if (role_id := panel.chosen_id(context)) == context.server_id:
        raise Refusal("That would make everyone a GM. Choose a role that only your GMs have.")
    if _would_stay_a_gm(context, role_id):
        return _set(context, role_id)
    cause = "You don’t have that role" if role_id else "You are a GM only by your role"
    warning = f"{cause}, so you would stop being a GM at once, and could not change this back."
    buttons = [
        button("Keep my rights", f"{panel.ROUTE}:{TOPIC.id}", "forward"),
        button("Give them up", give_up_rights.id(role_id or 0), "refuse"),
    ]
    return [Update(Message([notice("Give up your own GM rights?", warning, RED)], [buttons]))]


@control("setup.role!")
@saves
def give_up_rights(context: Context, role_id: int) -> Reply:
    return _set(context, role_id or None)


def _set(context: Context, role_id: int | None) -> Reply:
    panel.change(context, gm_role_id=role_id)
    if permissions.is_gm(context):
        return [Update(_screen(context))]
    return [Update(Message([notice("You are not a GM any more", f"A GM is {_summary(context)}.")]))]

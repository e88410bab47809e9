"""`/help`."""

from bot import permissions
from bot.commands import contact
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send
from bot.ui.embeds import pages
from rules.games.built_in import BUILT_IN_GAMES

_HELP = [
    (
        "Play",
        "`/sheet` shows your character\n`/check` and `/roll` roll the dice\n"
        "`/track`, `/rest` and `/care` keep count\n`/attack` and `/fight` run a fight\n"
        "`/crew` brings the group together",
    ),
    (
        "Manage",
        "`/character` lists, edits, exports and more\n`/rules` explains any table or ruling\n"
        "`/mydata` downloads or deletes your data",
    ),
]
_FOR_GMS = (
    "For GMs",
    "`/gm setup` comes first\n`/gm queue` shows who is waiting\n`/gm npc` makes characters\n"
    "`/gm library` and `/gm games` add your own",
)
_CAMPAIGNS = (
    "Campaigns",
    "Each channel plays one, with its own characters and GMs.\n`/campaign show` is its party\n"
    "`/campaign move` brings a character of yours over",
)
# The setting that hides link previews hides a bot's embeds too, so this can't be in one.
_WITHOUT_EMBEDS = (
    "Start with `/newchar`. If you see nothing below this line, turn on **Show embeds and preview "
    "website links** in Discord’s settings, under Chat."
)


def show(context: Context) -> Reply:
    start = (
        "**Run `/newchar` and press the blue buttons.**\nEvery click is saved. Stop whenever you "
        "like, and `/newchar` takes you back."
    )
    footer = " ".join(game.credit for game in BUILT_IN_GAMES.values())
    if context.games.uploaded:
        footer += " This server’s own games are credited in /rules."
    in_dm, blocks = context.interaction.guild_id is None, list(_HELP)
    blocks += [_FOR_GMS] if in_dm or permissions.is_gm(context) else []
    blocks += [_CAMPAIGNS] if not in_dm and context.has_campaigns else []
    embeds = pages("Muster", start, [*blocks, *contact.blocks(context)], footer=footer)
    return [Send(Message(embeds, content=_WITHOUT_EMBEDS, private=True))]

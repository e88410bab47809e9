"""A crew as embeds."""

from collections.abc import Sequence

from discord import Embed

from bot.store.characters import Record
from bot.ui.embeds import GREY, block, pages
from bot.ui.sheets import title
from rules.characters.character import Character
from rules.characters.sheets import goal_of
from rules.characters.skills import worth_having
from rules.crew import Crew, Ship, best_in_each_skill, skills_nobody_has
from rules.library import Library
from rules.parsing.text import counted, listed
from rules.sheet import Fact, Section, prose

# A library's first skills are its commonest, and the rest would fill a phone's screen.
_MOST_GAPS = 20
_COMMONEST_GAPS = 8


def _ship(ship: Ship) -> Section:
    money = ship.terms.money
    facts = [Fact(ship.name, f"bought for {ship.price:,} {money}" if ship.price else "")]
    if ship.debt:
        facts += [
            Fact("Monthly payment", f"{ship.monthly_payment:,} {money}"),
            Fact(
                "Shared debt", f"{ship.debt:,} {money} over {counted(ship.payments_left, 'month')}"
            ),
        ]
    return Section(ship.terms.name, facts if ship.debt else [*facts, Fact("", "Nothing is owed.")])


def shown_of(member: Character) -> object:
    """All that a crew's pages take from one of its members."""
    return title(member), goal_of(member), member.skills


def crew_pages(crew: Crew, records: Sequence[Record], library: Library) -> list[Embed]:
    members = [(record, record.character()) for record in records]
    roll_call = [
        Fact(title(member), " · ".join(filter(None, [record.owner_name, goal_of(member)])))
        for record, member in members
    ]
    sections = [
        prose("Group goals", crew.goals),
        Section("Members", roll_call or [Fact("", "Nobody yet.")]),
        *([_ship(crew.ship)] if crew.ship else []),
        prose("Purse", f"{crew.purse:,}" if crew.purse or crew.ship else ""),
    ]
    # Scores only compare within a game.
    games = list({r.game_id: r.game for r in records if r.status == "ready"}.values())
    for game in games:
        able = [
            member
            for record, member in members
            if record.game_id == game.id and record.status == "ready"
        ]
        suffix = f" ({game.title})" if len(games) > 1 else ""
        best = [
            Fact(
                f"{b.skill} {b.score}" if game.skills.has_ranks else b.skill,
                listed(b.holders, most=3),
            )
            for b in best_in_each_skill(able)
        ]
        lacking = skills_nobody_has(able, worth_having(game, library))
        shown = lacking if len(lacking) <= _MOST_GAPS else lacking[:_COMMONEST_GAPS]
        gaps = ", ".join(shown)
        gaps += f" and {len(lacking) - len(shown)} more" if lacking != shown else ""
        sections += [
            Section(f"Best in each skill{suffix}", best),
            prose(f"Nobody has{suffix}", gaps),
        ]
    return pages(crew.name, "", map(block, sections), colour=games[0].colour if games else GREY)

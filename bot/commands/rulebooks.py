"""The games that a member can look up in `/rules`, as this campaign plays them."""

from functools import cached_property
from typing import NamedTuple

from bot.commands.fight import initiative
from bot.interactions.context import Context
from bot.store import characters
from bot.ui.handles import handle
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from rules.library import Library
from rules.parsing.names import search_key
from rules.reference import offered
from rules.reference.topics import Maker, contents
from rules.refusal import Refusal

# Loading an uploaded game is slow, so a search opens only the likeliest.
_MOST_SEARCHED = 3


class Heading(NamedTuple):
    """A topic or a skill, with what makes its page."""

    game: Game
    title: str
    make: Maker

    @property
    def id(self) -> str:
        return f"{self.game.id}/{handle(self.title)}"

    @property
    def label(self) -> str:
        return f"{self.title} ({self.game.title})"


class Rulebooks:
    """The games on offer, and that of the member's own character even if it is not."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._in_server = context.interaction.guild_id is not None
        self._offers = context.offers if self._in_server else context.games.offers
        self._library = context.library if self._in_server else Library()
        self._topics: dict[str, list[Heading]] = {}

    @cached_property
    def own_game(self) -> Game | None:
        if not self._in_server:
            return None
        mine = (self._context.db, self._context.scope, self._context.user_id)
        record = characters.in_creation(*mine) or characters.active(*mine)
        return record.game if record else None

    @cached_property
    def titles(self) -> dict[str, str]:
        titles = {offer.game_id: offer.game_title for offer in self._offers}
        if self.own_game:
            titles.setdefault(self.own_game.id, self.own_game.title)
        return titles

    def game(self, game_id: str) -> Game:
        if game_id not in self.titles:
            raise Refusal("That game isn’t played here any more. Run /rules again.")
        game = self._context.games.get(game_id) or self.own_game
        assert game is not None
        return game

    def topics(self, game: Game) -> list[Heading]:
        if game.id not in self._topics:
            rules = self._context.settings.rules_for(game) if self._in_server else {}
            methods = [offer.method_id for offer in self._offers if offer.game_id == game.id]
            dice = initiative.formula(self._context, game) if self._in_server else ""
            pages = contents(game, rules, self._library, methods, dice)
            self._topics[game.id] = [Heading(game, *page) for page in pages.items()]
        return self._topics[game.id]

    def skills(self, game: Game) -> list[Heading]:
        return [Heading(game, *page) for page in offered.skills(game, self._library).items()]

    def heading(self, heading_id: str) -> Heading | None:
        game_id, slash, _ = heading_id.partition("/")
        if not slash or game_id not in self.titles:
            return None
        game = self.game(game_id)
        lists = (headings(game) for headings in (self.topics, self.skills))
        return next((h for headings in lists for h in headings if h.id == heading_id), None)

    def likely(self, typed: str) -> list[Game]:
        """The games in which the text may name something, the member's own first."""
        words = f" {search_key(typed)} "
        named = [key for key, title in self.titles.items() if f" {search_key(title)} " in words]
        named.sort(key=lambda game_id: -len(self.titles[game_id]))
        found = dict.fromkeys([*named, *self._context.games.with_topic(typed)])
        uploaded = [game_id for game_id in found if game_id in self.titles][:_MOST_SEARCHED]
        own = [self.own_game.id] if self.own_game else []
        ids = [
            key for key in dict.fromkeys([*own, *uploaded, *BUILT_IN_GAMES]) if key in self.titles
        ]
        return [self.game(game_id) for game_id in ids or list(self.titles)[:1]]

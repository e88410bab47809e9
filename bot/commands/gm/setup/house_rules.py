"""House rules, one game at a time."""

from functools import partial

from bot import permissions
from bot.commands import game_names
from bot.commands.fight import initiative
from bot.commands.gm.setup import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import Component, button, menu, paged, pager
from bot.ui.embeds import bold
from bot.ui.handles import handle
from bot.ui.text import clip, escape
from rules import limits
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from rules.games.numbers import HouseRule
from rules.parsing.numbers import parse_number
from rules.parsing.text import listed
from rules.prompts import Field, Form, Option
from rules.refusal import Refusal

_PER_PAGE = 6


def _has_changes(context: Context, game_id: str) -> bool:
    if game_id in context.settings.initiative:
        return True
    stored, game = context.settings.house_rules.get(game_id, {}), BUILT_IN_GAMES.get(game_id)
    # A built-in game's may be stored in full, defaults and all.
    return bool(game.changed_rules(stored) if game else stored)


def _summary(context: Context) -> str:
    titles = [title for key, title in context.games.titles.items() if _has_changes(context, key)]
    return escape(f"changed in {listed(titles, most=3)}") if titles else "none changed"


def _line(rule: HouseRule, value: int) -> str:
    default = "default" if value == rule.default else f"default: {rule.shown(rule.default)}"
    return f"{bold(rule.name)}: {rule.shown(value)} ({default})\n{escape(rule.effect)}".strip()


def _initiative_line(context: Context, game: Game) -> str:
    dice, usual = initiative.formula(context, game), game.fight.initiative
    default = "default" if dice == usual else f"default: {usual}"
    return f"**Initiative**: {escape(f'{dice} ({default})')}"


def _option(game: Game, rule: HouseRule, value: int) -> Option:
    # A switch's option names the value to set, so that choosing it twice is harmless.
    target = int(not value) if rule.is_switch else ""
    effect = f"Turn {'on' if target else 'off'}" if rule.is_switch else f"Now {value}"
    return Option(f"{game.id}/{handle(rule.id)}/{target}", rule.name, effect)


def _screen(context: Context, game: Game, page: int = 0, *buttons: Component) -> Message:
    shown, page, count = paged(list(game.house_rules.values()), page, _PER_PAGE)
    values = context.settings.rules_for(game)
    lines = [_line(rule, values[rule.id]) for rule in shown]
    about = "Characters already started keep the rules they began with."
    lines += [about] if lines else []
    if not game.fight.actions and page == count - 1:
        lines.append(_initiative_line(context, game))
        buttons = (*buttons, button("Initiative…", initiative_form.id(game.id)))
    others = [Option(*named) for named in context.games.titles.items() if named[0] != game.id]
    options = [_option(game, rule, values[rule.id]) for rule in shown]
    return panel.frame(
        context,
        f"{game.title} house rules",
        "\n\n".join(lines) or "This game has none.",
        [],
        [
            menu("Change a house rule…", pick_rule.id(), options),
            menu("Another game…", pick_game.id(), others),
        ],
        [*buttons, *pager(page, count, partial(turn_page.id, game.id))],
    )


def _first_screen(context: Context) -> Message:
    return _screen(context, context.games[context.offers[0].game_id])


TOPIC = panel.SetupTopic("rules", "House rules", _summary, _first_screen)


def _game(context: Context, game_id: str) -> Game:
    permissions.require_gm(context)
    return game_names.current(context, game_id)


@control("setup.rules.game")
def pick_game(context: Context) -> Reply:
    return [Update(_screen(context, _game(context, context.values[0])))]


@control("setup.rules.page")
def turn_page(context: Context, game_id: str, page: int) -> Reply:
    return [Update(_screen(context, _game(context, game_id), page))]


def _rule(game: Game, rule_handle: str, *, is_switch: bool) -> HouseRule:
    for rule in game.house_rules.values():
        if handle(rule.id) == rule_handle and rule.is_switch == is_switch:
            return rule
    raise Refusal(f"A new version of {game.title} has changed that rule. Run /gm setup again.")


def _page_of(game: Game, rule: HouseRule) -> int:
    return list(game.house_rules).index(rule.id) // _PER_PAGE


def _set(context: Context, game: Game, rule: HouseRule, value: int) -> Reply:
    rules = context.settings.rules_for(game) | {rule.id: value}
    panel.change(context, house_rules=context.settings.with_rules(game, rules).house_rules)
    return [Update(_screen(context, game, _page_of(game, rule)))]


@control("setup.rule")
@saves
def pick_rule(context: Context) -> Reply:
    game_id, rule_handle, target = context.values[0].split("/")
    game = _game(context, game_id)
    rule = _rule(game, rule_handle, is_switch=bool(target))
    if rule.is_switch:
        return _set(context, game, rule, target == "1")
    # A form would leave the menu stuck on this rule if it were cancelled. A button never is.
    opener = button(f"Set {rule.name}…", number_form.id(game_id, rule_handle), "forward")
    return [Update(_screen(context, game, _page_of(game, rule), opener))]


@control("setup.number")
def number_form(context: Context, game_id: str, rule_handle: str) -> Reply:
    game = _game(context, game_id)
    rule = _rule(game, rule_handle, is_switch=False)
    value = context.settings.rules_for(game)[rule.id]
    field = Field("number", clip(rule.name, 45), 10, str(value), rule.effect)
    return [Open(number_form.id(game_id, rule_handle), Form("number", "House rule", [field]))]


@number_form.submit
def set_number(context: Context, game_id: str, rule_handle: str) -> Reply:
    game = _game(context, game_id)
    rule = _rule(game, rule_handle, is_switch=False)
    number = parse_number(context.fields["number"], rule.name, *rule.bounds)
    return _set(context, game, rule, number)


def _initiative_form(context: Context, game: Game) -> Form:
    dice, hint = initiative.formula(context, game), "Leave it blank for the game’s own"
    field = Field("dice", "Dice", limits.SENTENCE, dice, hint, required=False)
    return Form("initiative", "Initiative", [field])


@control("setup.initiative")
def initiative_form(context: Context, game_id: str) -> Reply:
    return [Open(initiative_form.id(game_id), _initiative_form(context, _game(context, game_id)))]


@initiative_form.submit
def set_initiative(context: Context, game_id: str) -> Reply:
    game = _game(context, game_id)
    initiative.change(context, game, _initiative_form(context, game).read(context.fields)["dice"])
    return [Update(_screen(context, game, -1))]

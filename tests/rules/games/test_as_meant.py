"""A file that is written the short or obvious way gives what its GM meant."""

import pytest

from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from tests.rules.games.playing import EXAMPLES, HEAD, Creation, game_of

GIVE = '[[steps]]\nkind = "give"\n'
FOUND = '[[steps]]\nkind = "table"\nchoose = "pick"\ninto = "gear"\nrows = ["Rope"]\n'


def made(text):
    return Creation(HEAD + text).do("answer", name="Vale").character


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        (f'{GIVE}items = "Rope"\n[lists.gear]\nentries = ["Axe"]', {"gear": ["Rope"]}),
        (FOUND, {"gear": ["Rope"]}),
        (f"{FOUND}[lists.kit]\nfree = true", {"kit": ["Rope"]}),
        (f'{GIVE}items = ["Rope, 50 ft"]', {"gear": ["Rope, 50 ft"]}),
        (f'{GIVE}items = "1,000 coins (old, bent)"', {"gear": ["1,000 coins (old, bent)"]}),
        (f'{GIVE}lists.spells = "web"\n[lists.spells]\nentries = ["Web"]', {"spells": ["Web"]}),
    ],
)
def test_what_is_given_reaches_its_list(text, lists):
    assert made(text).lists == lists


def test_a_declared_text_called_gear_stays_a_text():
    character = made(f"{FOUND}[texts.gear]")
    assert (character.texts, character.lists) == ({"gear": "Rope"}, {})


def test_one_alias_needs_no_brackets():
    game = game_of(f'{HEAD}{GIVE}[trackers.Health]\nmax = 5\naliases = "HP"')
    assert game.trackers["Health"].aliases == ["HP"]


@pytest.mark.parametrize("game_id", [*BUILT_IN_GAMES, *EXAMPLES])
def test_no_name_is_indexed_before_all_of_its_kind_are_declared(game_id):
    game = Game((BUILT_IN_GAMES.get(game_id) or game_of(EXAMPLES[game_id])).file)
    indexes = [key for key in vars(game) if key.endswith("_by_name") or key == "quantities"]
    assert indexes
    for key in indexes:
        assert vars(game).pop(key) == getattr(game, key)


def test_a_skill_whose_base_is_0_is_learned_at_0():
    skills = '[skills]\nrange = [0, 99]\nentries = [{ name = "Lore", base = 0 }, "Swim"]'
    assert made(f'{GIVE}skills = ["Lore", "Swim"]\n{skills}').skills == {"Lore": 0, "Swim": 1}


@pytest.mark.parametrize("edit", ["[]", '"moves"'])
def test_a_gm_sees_the_class_and_every_move_of_what_they_approve(edit):
    text = f"""{HEAD}
    [scores]
    stats.names = ["Grit"]
    saves.names = ["Poison"]
    [lists.moves]
    entries = ["Charge", "Parry", "Taunt"]
    [[steps]]
    kind = "table"
    title = "Class"
    choose = "pick"
    rows = [{{ text = "Fighter", lists.moves = "Charge", items = "Axe" }}]
    [[steps]]
    kind = "pick"
    list = "moves"
    [[steps]]
    kind = "approve"
    edit = {edit}
    """
    review = Creation(text).choose("Parry").do("answer", name="Vale").prompt
    shown = ["".join(fact) for section in review.sections for fact in section.facts]
    assert sorted(shown) == ["Axe", "Charge", "Fighter", "Grit0", "Parry", "Poison0"]


@pytest.mark.parametrize(
    "names",
    [
        "Abilities Ability",
        "Approaches Approach",
        "Hexes Hex",
        "Moves Move",
        "Focus Focus",
        "Kit Kit",
    ],
)
def test_one_entry_of_a_list_is_called_by_its_singular(names):
    name, one = names.split()
    assert game_of(f"{HEAD}{GIVE}[lists.{name}]").lists[name].singular == one


def test_a_table_that_is_rolled_twice_is_named_once():
    step = '[[steps]]\nkind = "table"\ntables = ["traits", "traits"]\n'
    asked = Creation(f'{HEAD}{step}[tables.traits]\nrows = ["Loud", "Sly"]').prompt
    assert (asked.title, asked.text) == ("Traits", "Roll for traits (2 times).")


def test_a_second_choice_from_a_table_does_not_offer_a_name_already_held():
    step = '[[steps]]\nkind = "table"\ntables = ["book", "book", "book"]\n[lists.spells]\n'
    book = '[tables.book]\nchoose = "pick"\ninto = "spells"\nrows = ["Web", "Light", "Sleep"]'
    creation = Creation(HEAD + step + book).choose("Web")
    assert [option.label for option in creation.prompt.controls[0].options] == ["Light", "Sleep"]
    character = creation.choose("Sleep").do("answer", name="Vale").character
    assert character.lists == {"spells": ["Web", "Sleep", "Light"]}

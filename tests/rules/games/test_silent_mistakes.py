"""A file that would quietly give something other than what it says is refused."""

import pytest

from rules.games.checker import sequence
from rules.games.walking import formulas_in
from tests.rules.games.playing import game_of, mistakes_in
from tests.rules.games.test_mistakes import GIVE, SKILLS, SOUND, TABLE

ROLL = '[[steps]]\nkind = "roll"\n'
PICK = '[[steps]]\nkind = "pick"\n'


def only_mistake_in(added):
    (message,) = mistakes_in(SOUND + added)
    return message


@pytest.mark.parametrize(
    ("rolls", "words"),
    [
        (("0-4", "5-9"), 'start at 0. Say what to roll, as in dice = "1d10 - 1"'),
        (("00-49", "50-99"), 'dice = "1d100 - 1"'),
        (("1-5", "6+"), "has no end. Say what to roll"),
    ],
)
def test_rows_that_fit_no_one_die_must_say_what_to_roll(rolls, words):
    rows = ", ".join(f'{{ roll = "{roll}" }}' for roll in rolls)
    assert words in only_mistake_in(f"{TABLE}rows = [{rows}]")


def test_a_percentile_table_may_start_at_00():
    game_of(SOUND + TABLE + 'dice = "d100 - 1"\nrows = [{ roll = "00-49" }, { roll = "50-99" }]')


def test_a_lone_00_is_said_to_be_100():
    rows = 'dice = "d100 - 1"\nrows = [{ roll = "00" }, { roll = "01-99" }]'
    assert "00 means 100" in mistakes_in(SOUND + TABLE + rows)[0]


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ('[scores.Luck]\nmodifier = "score"\nmodifiers = { "1+" = 2 }', "not both"),
        ('[trackers.HP]\nmax = 9\nrefills = true\nregains = "1d4"', "not both"),
        (ROLL + 'into = "STR"\narray = [9]\nspare = 1', "spare: This is for dice"),
        (ROLL + 'into = "STR"\narray = [9]\nlookup = { 9 = 3 }', "lookup: This is for dice"),
        (f'{PICK}list = "skills"\nrank = 100\n{SKILLS}', "outside the skills’ range, [1, 99]"),
        (PICK + 'list = "feats"\nrank = 2\n[lists.feats]\nentries = ["A"]', "Only skills"),
        ('[check]\nkind = "roll-under"\ndice = "(score)d6cs6"', "More successes are better"),
    ],
)
def test_a_key_that_would_not_do_what_it_says_is_named(added, words):
    assert words in only_mistake_in(added)


@pytest.mark.parametrize(
    ("added", "words"),
    [
        (f'{ROLL}into = "History"\ndice = "1d4"\n{SKILLS}', 'use into = "skills"'),
        (f"{TABLE}rows = [{{ add = {{ Past = 1 }} }}]\n[trackers.Past]", "a text of its own name"),
    ],
)
def test_a_refusal_gives_the_way_round(added, words):
    assert words in only_mistake_in(added)


LUCK = ROLL + 'into = "Luck"\ndice = "3d6"\n'
CLASS = TABLE + 'rows = ["Fighter", { text = "Mage", set = { Luck = 2 } }]\n'
SPELLS = PICK + 'list = "spells"\ncount = "Luck"\n[lists.spells]\nentries = ["Web", "Sleep"]\n'
ASK = '[[steps]]\nkind = "ask"\nfields = "name"\n'


@pytest.mark.parametrize(
    ("uses", "sets", "declared"),
    [
        (GIVE + 'items = "{Luck} charms"\n', LUCK, "[trackers.Luck]"),
        (GIVE + "add = { Fate = 1 }\n", LUCK, '[scores.Luck]\n[trackers.Fate]\nstart = "Luck"'),
        (SPELLS, CLASS, "[scores.Luck]"),
        (GIVE + 'items = "Badge of a {past}"\n', CLASS, "[scores.Luck]"),
        (GIVE + 'items = "Diary of {name}"\n', ASK, ""),
    ],
)
def test_nothing_is_used_before_the_step_that_gives_it(uses, sets, declared):
    assert "before any step has set it" in only_mistake_in(uses + sets + declared)
    game_of(SOUND + sets + uses + declared)


@pytest.mark.parametrize("declared", ["[scores.Luck]\n", "[trackers.Luck]\n"])
def test_a_number_with_a_start_may_be_used_before_it_changes(declared):
    assert "give it start = 0" in only_mistake_in(SPELLS + CLASS + declared)
    game_of(SOUND + SPELLS + CLASS + declared + "start = 0")


@pytest.mark.parametrize("named", ["tables = {}", "rows = [{{ then = {} }}]"])
def test_a_rolled_table_may_not_depend_on_a_choice_named_with_it(named):
    tables = """
[scores.Luck]
[tables.calling]
choose = "pick"
rows = [{ set = { Luck = 1 } }, { set = { Luck = 2 } }]
[tables.kit]
rows = ["{Luck} charms"]
"""
    text = TABLE + named.format(["calling", "kit"]) + tables
    assert "Kit uses Luck, but is rolled before the choice" in only_mistake_in(text)
    game_of(SOUND + text.replace('choose = "pick"', ""))


@pytest.mark.parametrize(
    ("added", "name"),
    [
        ('[check]\nkind = "roll-over"\ndice = "1d({})!"', "score"),
        (SKILLS + GIVE + 'add = {{ STR = "1d({})" }}', "Stealth"),
        ('[trackers.Gold]\n[fight]\ninitiative = "1d({})"', "Gold"),
    ],
)
def test_a_number_that_no_range_can_limit_is_told_to_use_max_and_min(added, name):
    bounded, message = f"max(2, min(20, {name}))", only_mistake_in(added.format(name))
    assert bounded in message
    assert "range" not in message
    game_of(SOUND + added.format(bounded))


def test_a_table_that_many_lead_to_is_not_read_again_for_each(monkeypatch):
    def formulas_read(routes):
        rows = ", ".join(f'{{ then = ["gift", "t{n}"] }}' for n in range(routes))
        tables = "".join(f't{n}.rows = [{{ then = "loot" }}]\n' for n in range(routes))
        tables += 'gift = { choose = "pick", rows = [{ add = { DEX = 1 } }] }\n'
        read.clear()
        game_of(f'{SOUND}{TABLE}rows = [{rows}]\n[tables]\n{tables}loot.rows = ["{{STR}} coins"]')
        return len(read)

    def counting(*arguments):
        found = list(formulas_in(*arguments))
        read.extend(formula for _, formula in found if formula == "STR")
        return found

    read = []
    monkeypatch.setattr(sequence, "formulas_in", counting)
    assert formulas_read(20) == formulas_read(2)

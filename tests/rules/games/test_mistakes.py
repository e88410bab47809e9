import pytest

from rules import limits
from rules.games.loading import load, restored
from rules.games.mistakes import Mistakes
from rules.refusal import Refusal
from tests.rules.games.playing import EXAMPLES, HEAD, game_of, mistakes_in

# Eleven lines, so that whatever a test adds starts at line 12.
SOUND = f"""{HEAD}
[scores.abilities]
names = ["STR", "DEX"]
range = [3, 18]

[[steps]]
kind = "roll"
into = "abilities"
dice = "3d6"
"""
TABLE = '[[steps]]\nkind = "table"\ntitle = "Past"\n'
GIVE = '[[steps]]\nkind = "give"\n'
SKILLS = '[skills]\nentries = ["History", "Stealth"]\n'
DEADLY = """[[steps]]
kind = "career"
fewest_terms = 1
outcomes = [{ roll = "2-12", name = "Eaten", dies = true }]
groups = [{ name = "Diver", skills = ["Swim", "Pray"] }]
"""


@pytest.mark.parametrize(
    ("added", "place", "words"),
    [
        ('plase = "free"', "Step 1 (“roll”) at line 8", "Did you mean place?"),
        ('place = "anywhere"', "line 8 › place", '"one-swap" or "free"'),
        ('colour = "#112233"', "line 8", "belongs at the top"),
        ('[derived]\nAC = "10 + DXE"', "Derived at line 12 › AC", "“DXE”. Did you mean DEX?"),
        ('[derived]\nAC = "10 +"', "line 12 › AC", "In “10 +”"),
        ('[derived]\nUp = "Down"\nDown = "Up"', "The file", "use each other in a circle"),
        ('[derived]\nAC = "9 / (STR - 10)"', "line 12 › AC", "When STR is 10"),
        ('[trackers.HP]\nmax = "1d6"', "HP at line 12 › max", "add [scores.HP]"),
        ('[trackers.HP]\nmax = "STR"\ndead_at = 20', "Playing", "must start above its dead_at"),
        (
            TABLE + 'dice = "d6"\nrows = [{ roll = "1-2" }, { roll = "5-6" }]',
            "Step 2 (“Past”) at line 12",
            "No row covers 3–4",
        ),
        (TABLE + 'rows = [{ roll = "1-4" }, { roll = "4-6" }]', "line 12", "both cover 4"),
        (TABLE + 'dice = "d6"\nrows = ["a", "b", "c", "d"]', "line 12", "4 rows can’t share"),
        (TABLE + 'rows = [{ roll = "1" }, { roll = "two" }]', "row 2 › roll", "Write 7, 2-5"),
        (TABLE + 'rows = [{ then = "lot" }]\n[tables.loot]\nrows = ["a"]', "row 1", "mean loot?"),
        (
            '[tables.a]\nrows = [{ then = "b" }]\n[tables.b]\nrows = [{ then = "a" }]',
            "Tables › a at line 12",
            "circle: a → b → a",
        ),
        (
            TABLE + 'tables = "a"\ninto = "y"\n[tables.a]\ninto = "x"\nrows = ["a"]',
            "line 12 › into",
            "already goes into “x”",
        ),
        (
            GIVE + 'then = "a"\n[tables.a]\nchoose = "pick"\nrows = ["a"]',
            "Step 2",
            "Give that a table step",
        ),
        (
            '[[steps]]\nkind = "buy"\ninto = "abilities"\ntotal = 40',
            "line 12 › total",
            "can’t be spent exactly: 2 scores take from 6 to 36. Try 36.",
        ),
        (DEADLY, "Playing it through", "Nobody survives creation"),
        (f'button = "{"Go " * 20}"', "line 8 › button", "limit is 40. Shorten it"),
        ('[[steps]]\nkind = "rol"', "Step 2", "no kind called “rol”. Did you mean roll?"),
        ('[check]\nkind = "under"\ndice = "d20"', "line 12", "Did you mean roll-under?"),
        ('place = "swap"', "line 8 › place", "Did you mean one-swap?"),
        (GIVE + "add = { abilities = 1 }", "line 12 › add", "Name each of them"),
        (GIVE + 'skills = "Histroy"\n' + SKILLS, "line 12 › skills", "Did you mean History?"),
        (
            GIVE + 'offers = "History"\n[[steps]]\nkind = "pick"\nlist = "skills"\n' + SKILLS,
            "line 12 › offers",
            "only_offered = true",
        ),
        (
            GIVE + 'offers = "Stelth"\n[[steps]]\nkind = "pick"\nlist = "skills"\n'
            "only_offered = true\n" + SKILLS,
            "line 12 › offers",
            "Did you mean Stealth?",
        ),
        (
            GIVE + 'add = { STR = "Luck" }\n' + GIVE + "set = { Luck = 1 }\n[scores.Luck]",
            "Step 2",
            "uses Luck before any step has set it",
        ),
        ("[scores.Luck]\nrange = [1, 6]", "Luck at line 12", "No step sets Luck"),
        (GIVE + 'items = "Needle, Crumb"', "line 12 › items", 'as in ["Needle", "Crumb"]'),
        (GIVE + 'skills = "History; Stealth"', "line 12 › skills", 'write ["History; Stealth"]'),
        (
            '[[steps]]\nkind = "ask"\nfields = "name, look"\n[sheet]\ndescription = "look"',
            "line 12 › fields",
            'as in ["name", "look"]',
        ),
        ('[[steps]]\nkind = "ask"\nfields = "notes"', "line 12 › fields", "“notes” for itself"),
        (GIVE + 'items = "Rope"\n[lists.gear]\nfree = false', "gear at line 15", "free = true"),
        (TABLE + 'into = "skills"\nrows = ["Climb"]', "line 12", '{ skills = "Stealth" }'),
        (TABLE + 'into = "STR"\nrows = ["3", "4"]', "line 12", "with set or add"),
        (TABLE + 'into = "spell"\nrows = ["Web"]\n[lists.spells]', "line 12", "mean spells?"),
        (TABLE + 'rows = [{ roll = "2-6" }, { roll = "7-12" }]', "line 12", 'dice = "2d6"'),
        (TABLE + 'rows = [{ roll = "1-5" }, { roll = "6-0" }]', "row 2 › roll", "Write 6-10"),
        (TABLE + "rows = [{ roll = [1, 6] }]", "row 1 › roll", 'as in "2-5"'),
        (
            '[[steps]]\nkind = "pick"\nlist = "skills"\nonly_offered = true\n'
            + GIVE
            + 'offers = "History"\n'
            + SKILLS,
            "line 12 › only_offered",
            "No earlier row has offers",
        ),
        ('[derived]\nAC = "10 + DEX mod"', "line 12 › AC", "DEX has no modifier"),
        ('[derived]\nOld = "age + 1"\n[texts.age]', "line 12 › Old", "That is a text"),
        (GIVE + 'add = { STR = "4d6 drop lowest" }', "line 12 › add", "4d6dl1"),
        ("[trackers.Gold]\nrefills = true", "Gold at line 12", "give it one"),
        ("[trackers.Stress]\nmax = 6\nstart = 0\ndown_at = 6", "Playing", "above its down_at"),
        ('[check]\nkind = "roll-over"\ndice = "2d6"\nfumble = 1', "fumble", "never gives 1"),
        (GIVE + 'when = "STR"\n[house_rules.STR]', "STR at line 15", "already called “STR”"),
        ("title = “Stats”", "Line 12", "curly quotes"),
        ('title =\u2028"Stats"', "Line 12", "unusual space"),
        ("```", "Line 12", "backticks"),
        ("text = Roll them", "Line 12", "go in quotes"),
        ('dice = "2d6"', "Line 12", "there twice"),
    ],
)
def test_one_mistake_gives_one_message_with_its_place_and_fix(added, place, words):
    (message,) = mistakes_in(f"{SOUND}{added}\n")
    assert place in message
    assert words in message


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('into = "abilities"', 'into = "abilites"'),
        ('dice = "3d6"', 'dice = ["3d6"]'),
        ('dice = "3d6"', 'dise = "3d6"'),
        ('kind = "roll"', 'knid = "roll"'),
        ('kind = "roll"\n', ""),
        ("range = [3, 18]", "range = [18, 3]"),
        ("range = [3, 18]", 'range = "3-18"'),
        ("names = [", "nmaes = ["),
        ("[scores.abilities]", "[stats.abilities]"),
        ('max = "2 + Brawn / 3"', "max = true"),
        ('omen = { rows = ["Dogs', 'omen = { rose = ["Dogs'),
        ('habit = { rows = ["that bites"', "habit = { rows = [[]"),
        ('{ roll = "6-9", text', "{ roll = [6, 9], text"),
        ('id = "barrow-and-bell"', ""),
    ],
)
def test_a_slip_in_an_example_has_no_follow_on_mistakes(right, wrong):
    assert len(mistakes_in(EXAMPLES["barrow-and-bell"].replace(right, wrong, 1))) == 1


def test_mistakes_of_every_kind_are_reported_at_once():
    text = EXAMPLES["barrow-and-bell"]
    slips = {"down_at": "dwon_at", "Brawn / 3": "Brwn / 3", '"6-9"': '"7-9"', "one-swap": "swap"}
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    found = mistakes_in(text)
    assert len(found) == 4
    assert all(words in " ".join(found) for words in ("dwon_at", "Brwn", "covers 6", "“swap”"))


def test_a_mistake_in_every_row_is_not_given_for_every_row():
    rows = ", ".join(['{ text = "a", weight = 2 }'] * 50)
    found = mistakes_in(f"{SOUND}{TABLE}rows = [{rows}]")
    assert len(found) == 3
    assert found[-1].endswith("The same goes for 47 more places.")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("dead_at", '"Dead At"').replace("[[steps]]", "[[Steps]]"),
        lambda text: text.replace('kind = "roll"', 'Kind = "Roll"').replace("one-swap", "One Swap"),
        lambda text: text.replace("colour", "color").replace("roll-under", "roll_under"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_game(saved):
    text = EXAMPLES["barrow-and-bell"]
    assert restored(load(saved(text).encode()).document, 1).file == game_of(text).file


def test_a_mistake_is_placed_whatever_the_capitals_and_line_ends():
    text = SOUND.replace("[[steps]]", "[[Steps]]").replace("3d6", "3d").replace("\n", "\r\n")
    assert mistakes_in(text)[0].startswith("Step 1 (“roll”) at line 8 › dice")


def test_another_encoding_is_named():
    with pytest.raises(Mistakes, match="not UTF-8"):
        load(SOUND.encode("utf-16"))


def test_a_file_past_the_size_limit_is_refused_unread():
    with pytest.raises(Refusal, match="257 kB, and a game can be 256"):
        load(b"#" * (limits.GAME_BYTES + 1))


def table_of(rows):
    return f"rows = [{', '.join(rows)}]\n"


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ("".join(f"[tables.t{n}]\n" + table_of(['"a"'] * 800) for n in range(4)), "3,200 rows"),
        (TABLE + table_of(['{ items = ["a", "b", "c"] }'] * 700), "2,100 effects"),
        (TABLE + table_of(f'"{{d6 + {n}}}"' for n in range(200)), "201 different formulas"),
        (GIVE + "items = [" + '"{900d6}", ' * 3 + "]", "over 2,000 dice in one click"),
    ],
    ids=["rows", "effects", "formulas", "dice"],
)
def test_a_game_that_would_make_clicks_slow_is_refused(added, words):
    (message,) = mistakes_in(SOUND + added)
    assert words in message

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.parsing.lists import read_entries, read_groups, read_items, read_names
from rules.parsing.text import tidy
from rules.refusal import Refusal

THREE = ["Cooking", "First Aid", "Sailing"]
LAYOUTS = [
    *(mark.join(["{}"] * 3) for mark in (",", " , ", "; ", "\t", "\n", "\r", "\r\n\r\n", "\v")),
    *(mark.join(["{}"] * 3) for mark in ("，", "、", "، ", " • ", " | ", ",\n", ";\n", ",,,\n")),
    *(
        "\n".join([f"{bullet}{{}}"] * 3)
        for bullet in (
            *("-", "- ", "•", "* ", "*", "+ ", "– ", "> - ", "-# ", "- [ ] ", "▪️ ", "🔹 ", "1. "),
            *("•\t", "o\t", "\uf0b7\t", "\t", "  - ", "\\- ", ":small_blue_diamond: ", "\u200e"),
        )
    ),
    *(
        "\n".join(f"{style.replace('N', str(number))}{{}}" for number in (1, 2, 3))
        for style in ("N.", "N) ", "(N) ", "N - ", "N: ", "N.\t", "N\t", "#N ", "[N] ", "N️⃣ ")
    ),
    *(
        ", ".join([wrapped] * 3)
        for wrapped in ('"{}"', "“{}”", "'{}'", "«{}»", "**{}**", "*{}*", "`{}`", "__**{}**__")
    ),
    "a) {}\nb) {}\nc) {}",
    "A. {}\nB. {}\nC. {}",
    "i. {}\nii. {}\niii. {}",
    "1. {} 2. {} 3. {}",
    "(1) {}, (2) {}, (3) {}",
    '"{}","{}","{}"',
    '"{}" "{}" "{}"',
    '["{}", "{}", "{}"]',
    "{}, {}, and {}.",
    "- {},\n- {}, and\n- {}.",
    "\ufeff{},\u00a0{},\u200b {},",
    "```\n{}\n{}\n{}\n```",
    "`{}, {}, {}`",
    "```ansi\n\x1b[1;32m{}\x1b[0m, <b>{}</b>,&nbsp;{}\n```",
    "||{}, {}, {}||",
    "**{}**\n**{}**\n**{}**",
    "Skills: {}, {}, {}",
    "**Skills:**\n- {}\n- {}\n- {}",
    "## Skills\n{}\n{}\n---\n{}",
    "Name\n{}\n{}\n{}",
    "| Name |\n|---|\n| {} |\n| {} |\n| {} |",
    "Ada — Today at 14:02\n{}, {}, {} (edited)",
    "- [{}](https://example.org/a,b)\n- {}\n- {}",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_reader_sees_through_the_layout(layout):
    text = layout.format(*THREE)
    assert read_names(text) == read_names(text, THREE) == THREE
    assert read_items(text) == THREE
    assert read_entries(text) == ([(name, "") for name in THREE], False)


@pytest.mark.parametrize(
    "text",
    ["-Cooking", "•Cooking", "1.Cooking", "(1) Cooking", "1 - Cooking", "Cooking.", "# Cooking"],
)
def test_a_lone_name_loses_its_marker(text):
    assert read_names(text) == ["Cooking"]
    assert read_entries(text) == ([("Cooking", "")], False)


@pytest.mark.parametrize(
    "name",
    [
        *("Language (French, German)", "Lore [old; new]", "Craft (wood (oak, ash), stone)"),
        *("Search and Rescue", "Zero-G 2", "3D Printing", "10-foot pole", "+1 Sword", "-1 Curse"),
        *("1.5 m staff", ".45 Pistol", "1,000 Cuts", "E.V.A.", "Dr. Vale Jr.", "C#", "C++", "A*"),
        *("Thieves’ Cant", "'Tis Magic", 'The "Look"', "Hide/Sneak", "snake_case_name", "???"),
        *(
            "सीता",
            "👩🏽‍🚀",
            "🔥 Fireball",
            "<:axe:123>",
            "1:1 Duels",
            "Way of the Open Hand",
            "Vale\\",
        ),
    ],
)
def test_punctuation_that_belongs_to_a_name_stays(name):
    for text in (f"{name}, Zen", f"Zen\n{name}", f"- Zen\n- {name}"):
        assert sorted(read_names(text)) == sorted(read_items(text)) == sorted([name, "Zen"])
        assert dict(read_entries(text).entries) == {name: "", "Zen": ""}


@pytest.mark.parametrize(
    "text",
    [
        "Fishing: catch fish, gut them\nSailing: boats",
        "Fishing - catch fish, gut them\nSailing – boats",
        "Fishing—catch fish, gut them; Sailing = boats",
        "Fishing：catch fish, gut them, Sailing: boats",
        "**Fishing**: catch fish, gut them\n**Sailing:** boats",
        "1. *Fishing* - catch fish, gut them\n2. `Sailing`: _boats_",
        "Fishing\tcatch fish, gut them\t\nSailing\tboats\t",
        '"Fishing: catch fish, gut them"\nSailing: boats',
        'Name,Description\nFishing,"catch fish,\ngut them"\nSailing,boats',
        "Skill,Notes\nFishing,catch\tfish, gut them\n,\nSailing,boats",
        'sep=;\n"Description";"Name"\n"catch fish, gut them";"Fishing"\n"boats";"Sailing"',
        "| Skill | Use |\n|:--|--:|\n| **Fishing** | catch fish, gut them |\n| Sailing | boats |",
    ],
)
def test_descriptions_are_kept_with_their_names(text):
    described = [("Fishing", "catch fish, gut them"), ("Sailing", "boats")]
    assert read_entries(text) == (described, False)
    assert read_names(text) == ["Fishing", "Sailing"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "Frost Lance: a spear of air; costs 2, range 30 ft",
            {"Frost Lance": "a spear of air; costs 2, range 30 ft"},
        ),
        ("Ward: a wall; Cost: 2", {"Ward": "a wall; Cost: 2"}),
        ("A: one, two\nB: three; C", {"A": "one, two", "B": "three", "C": ""}),
        ("cooking: meals; sailing", {"cooking": "meals", "sailing": ""}),
        (
            "Knowledge: History\nKnowledge: Nature",
            {"Knowledge: History": "", "Knowledge: Nature": ""},
        ),
        ("Lore: Old - ruins\nLore: New - news", {"Lore: Old": "ruins", "Lore: New": "news"}),
        ("Knowledge: History", {"Knowledge": "History"}),
        ("Combat: Swords, Bows", {"Combat": "Swords, Bows"}),
        ("Cooking, Search and Rescue", {"Cooking": "", "Search and Rescue": ""}),
        ("Cooking\tSailing", {"Cooking": "", "Sailing": ""}),
        ("Cooking\tmeals", {"Cooking": "meals"}),
        ("Cooking,meals\nSailing,boats", {"Cooking": "meals", "Sailing": "boats"}),
        ("Cooking / Sailing / Zen", {"Cooking": "", "Sailing": "", "Zen": ""}),
        ("Cooking - Sailing - Zen", {"Cooking": "", "Sailing": "", "Zen": ""}),
        ("Combat:\n- Swords\n## Social\n- Lies", {"Swords": "", "Lies": ""}),
        (
            "## Ward\nA wall of force.\n## Hex\nBad luck.",
            {"Ward": "A wall of force.", "Hex": "Bad luck."},
        ),
        ("**Ward.** A wall, briefly", {"Ward": "A wall, briefly"}),
        ("Ward: a wall of\nwinter air\nHex", {"Ward": "a wall of winter air", "Hex": ""}),
        ("Our table\nName,Notes\nWard,a wall", {"Ward": "a wall"}),
        ("#,Name,Cost,Effect\n1,Ward,2,a wall\n2,Hex,1,", {"Ward": "a wall", "Hex": ""}),
    ],
)
def test_a_paste_that_could_mean_two_things_says_so(text, entries):
    assert read_entries(text) == (list(entries.items()), True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Knowledge: History\nKnowledge: Nature", ["Knowledge: History", "Knowledge: Nature"]),
        ("Knowledge: History, Zen, Law", ["Knowledge: History", "Zen", "Law"]),
        ("weapon: long rifle, zen", ["weapon: long rifle", "zen"]),
        ("Weapon: pistol, Zen", ["Weapon: pistol", "Zen"]),
        ("Cooking: Meals\n**Zen**: Calm", ["Cooking", "Zen"]),
        ("Frost Lance: a spear of air; costs 2, range 30 ft", ["Frost Lance"]),
        ("Zen\nUse of heavy weapons", ["Zen", "Use of heavy weapons"]),
        ("Zen, cooking and sailing", ["Zen", "cooking", "sailing"]),
        ("Zen, Salt and Pepper", ["Zen", "Salt and Pepper"]),
        ("1. guns, big\n2. **Guns,Big**; Zen", ["guns, big", "Guns,Big", "Zen"]),
        ("Hand Guns, Big Talk", ["Hand Guns", "Big Talk"]),
        (" \n,;\n- \n\u200b", []),
    ],
)
def test_names_are_read_with_the_help_of_those_known(text, names):
    assert read_names(text, ["Guns, Big", "Weapon (Pistol)", "Cooking", "Sailing"]) == names


def test_a_last_and_separates_when_the_list_is_one_short():
    assert read_names("Zen, Law and Art", count=3) == ["Zen", "Law", "Art"]
    assert read_names("Zen, Law and Art", count=2) == ["Zen", "Law and Art"]
    assert read_names("Zen, Law and Art", ["Law and Art"], count=3) == ["Zen", "Law and Art"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Rope, 50 ft", ["Rope, 50 ft"]),
        ("Rope, Lamp, Map\n", ["Rope", "Lamp", "Map"]),
        (
            "Rope, 50 ft., Lantern, hooded, Torch, x3",
            ["Rope, 50 ft.", "Lantern, hooded", "Torch, x3"],
        ),
        ("rope, 3 torches, 1,000 nails", ["rope", "3 torches", "1,000 nails"]),
        ("Rope, silk; Lamp", ["Rope, silk", "Lamp"]),
        ("Rope, silk\nKit: pins, wire", ["Rope, silk", "Kit: pins, wire"]),
        ("Item\tQty\nTorch\t3\nRope\t", ["Torch, 3", "Rope"]),
        ("1 rope\n2 torches", ["1 rope", "2 torches"]),
        ("(3) Torches\n20 - Arrows", ["(3) Torches", "20 - Arrows"]),
        ("Backpack:\n- Rope\n- Rope", ["Backpack", "Rope", "Rope"]),
        ("", []),
    ],
)
def test_gear_is_one_item_a_line_unless_one_line_is_a_list(text, items):
    assert read_items(text) == items


FRAGMENTS = [
    *",;:-—*_`\"'“”()[]|#.•/\\\t\n a1B李",
    "**",
    " and ",
    " - ",
    "Name",
    "Notes",
    "1. ",
    "---",
]
pastes = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join)


@settings(max_examples=300)
@given(st.lists(pastes.map(tidy).filter(bool), max_size=4))
def test_a_form_sent_back_unchanged_changes_nothing(held):
    assert read_items("\n".join(held), held) == held
    assert read_names("\n".join(held), held) == held


@settings(max_examples=300)
@given(pastes | st.text(max_size=20))
def test_whatever_is_pasted_comes_back_tidy(text):
    entries = read_entries(text).entries
    for name in [*read_names(text), *read_items(text), *(name for name, _ in entries)]:
        assert name == tidy(name) != ""
    assert all(description == tidy(description) for _, description in entries)


SCOUT = ("Scout", ["weapon: pistol", "Drive", "Lore (Old, New)"])
SPY = ("Spy", ["Lies", "Lies", "Locks"])


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}, {}, {}",
        "{} - {}; {}; and {}.",
        "{}, {}, {}, {}",
        "{}\t{}\t{}\t{}",
        "- **{}**: {}, {}, {}",
        "{}:\n{}, {}, {}",
        "\ufeff{}:\r\n- {}\r\n- {}\r\n- {}\r\n",
        "## {}\n{}\n{}\n{}",
        "**{}**\n• {}\n• {}\n• {}",
        "{}\n1 {}\n2 {}\n3 {}",
        "{} (1d4) #\n\n  1. {}\n  2. {}\n  3. {}\n  4. Choose from 1–3, increase Career rank\n",
        "{} (d4)\n1\t{}\n2\t{}\n3\t{}\n4\tRoll again",
        "{} (1d4) 1. {} 2. {} 3. {} 4. Choose from 1-3, increase rank",
    ],
)
def test_groups_are_read_in_any_layout(layout):
    scout, spy = (layout.format(name, *entries) for name, entries in (SCOUT, SPY))
    assert read_groups(scout, 3) == ([SCOUT], False)
    assert read_groups(f"{scout}\n{spy}", 3) == ([SCOUT, SPY], False)
    assert read_groups(f"Skill Groups #\n\n{spy}\n{scout}", 3).entries == [SPY, SCOUT]


@pytest.mark.parametrize(
    ("text", "ambiguous"),
    [
        ("A: b, c; D: e, f", False),
        ("A\tD\nb\te\nc\tf", False),
        ("| d3 | A | D |\n|-|-|-|\n| 1 | b | e |\n| 2 | c | f |\n| 3 | Reroll | Reroll |", False),
        ("Name,Skill 1,Skill 2\nA,b,c\nD,e,f", False),
        ("Skill 2,Skill 1,Group,Notes\nc,b,A,new\nf,e,D,", False),
        ("Our table\nA: b, c\nD: e, f", True),
        ("A\nb\nc\nD\ne\nf", True),
        ("A: b and c\nD: e, f", True),
    ],
)
def test_groups_in_columns_or_told_apart_only_by_their_size(text, ambiguous):
    assert read_groups(text, 2) == ([("A", ["b", "c"]), ("D", ["e", "f"])], ambiguous)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: b, c, d, e\nF: g, h, i, j, k, l", "“A” has 4"),
        ("A\nb\nc\nd\ne\nf\ng", "“A” has 6"),
        ("A (1d6) #\n1. b\n2. c\n3. d\n4. e\n5. f\n6. g", "“A” has 6"),
        ("A", "“A” has 0"),
        ("Group\tSkill 1\tSkill 2\nA\tb\tc\td", "“A” has 3"),
        (": b, c, d, e, f", "needs a name"),
    ],
)
def test_a_group_of_the_wrong_size_is_refused_by_name(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_groups(text, 5)

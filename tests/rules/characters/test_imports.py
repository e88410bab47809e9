import json

import pytest

from rules.characters.imports import beyond_creation
from rules.refusal import Refusal
from tests.samples import adventurer, read_character, tripper


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_any_editor_reads_the_same(encoding):
    text = json.dumps(tripper(name="Zoë"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_character(text.encode(encoding)).name == "Zoë"


def test_a_file_copied_with_its_backticks_reads_the_same():
    assert read_character(f"```json\n{json.dumps(tripper())}\n```\n".encode()).name == "Vale"


def test_case_and_the_spelling_of_numbers_do_not_matter():
    retyped = adventurer(format="1", game="D100", method=" Point-Buy", max_hp=75.0, dodge="80")
    assert read_character(json.dumps(retyped).encode()) == read_character(
        json.dumps(adventurer()).encode()
    )


def test_keys_from_a_later_release_are_ignored():
    assert read_character(json.dumps(tripper(portrait="x")).encode()).name == "Vale"


@pytest.mark.parametrize(
    ("character", "field"),
    [
        (tripper(format=2), "format"),
        (tripper(game="chess"), "game"),
        (tripper(name=" "), "name"),
        (tripper(age=30), "age"),
        (tripper(strength=4), "strength"),
        (tripper(max_luck=11), "max_luck"),
        (tripper(max_luck=0), "max_luck"),
        (tripper(luck=9), "luck"),
        (tripper(birth_month=13), "birth_month"),
        (tripper(credits=None), "credits"),
        (tripper(downfall="Boredom"), "downfall"),
        (tripper(personal_item="A battleship"), "personal_item"),
        (tripper(skills={"Helm": 0}), "skills.Helm"),
        (tripper(skills={"Helm": 1, "HELM": 2}), "skills"),
        (tripper(skills={"Weapon (Laser)": 1}), "skills"),
        (tripper(gear=["x"] * 41), "gear"),
        (tripper(Notes="lost"), "Notes"),
        (adventurer(stats=adventurer()["stats"] | {"STR": 101}), "stats.STR"),
        (adventurer(stats={"STR": 60}), "stats"),
        (adventurer(skills={"Stealth": 60}), "skills"),
        (adventurer(techniques=["A", "a", "B"]), "techniques"),
        (adventurer(method="wish"), "method"),
        (adventurer(max_hp=99), "max_hp"),
        (adventurer(dodge=99), "dodge"),
        (adventurer(max_tech_points=7), "max_tech_points"),
        (adventurer(hp=76), "hp"),
        (adventurer(hp=-38), "alive"),
        (adventurer(house_rules={"stat_points": 900}), "house_rules.stat_points"),
    ],
)
def test_an_illegal_character_is_refused_by_field(character, field):
    with pytest.raises(Refusal, match=rf"^{field}: [^\n]+$"):
        read_character(json.dumps(character).encode())


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"a": 1,}', "line 1"),
        (b'{"skills": {"Helm": 1, "Helm": 2}}', "Helm: This is there twice"),
        (b"[]", "one character"),
        (b"{}\n{}", "more than one"),
        (b"\x89PNG\r\n\x1a\n", "not JSON"),
        (b"[" * 20_000, "not JSON"),
        (b"[" * 200_000, "far more than one character"),
        (b" " * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(file)


def test_what_creation_could_not_give_is_listed_for_the_gm():
    def listed(character):
        return beyond_creation(read_character(json.dumps(character).encode()))

    assert listed(tripper()) == listed(adventurer()) == []
    assert listed(tripper(skills={"Helm": 9})) == ["9 skill ranks, where creation gives at most 3"]
    stats = adventurer()["stats"] | {"STR": 100}
    assert listed(adventurer(stats=stats)) == ["Stats total 530, where point-buy gives 490"]

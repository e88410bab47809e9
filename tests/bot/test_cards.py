import io
import json
import re

import pytest
import typst
from PIL import Image

from bot.cards import index_card, typesetter
from bot.cards.shrinking import shrunk
from bot.cli import generate
from bot.workers import Worker
from tests import samples
from tests.pictures import opened, plain
from tests.samples import read_character


def character(exported):
    return read_character(json.dumps(exported).encode())


def picture(exported):
    return Image.open(io.BytesIO(index_card.draw(character(exported), "png").content)).convert("L")


@pytest.mark.parametrize("sample", [samples.tripper, samples.adventurer])
def test_an_ordinary_card_is_six_inches_by_four(sample):
    assert picture(sample()).size == (1200, 800)


@pytest.mark.parametrize(
    "exported",
    [
        samples.largest_tripper(),
        samples.largest_adventurer(),
        samples.tripper(name="W" * 100, notes="x\n" * 1000, skills={"W" * 40: 99}),
    ],
)
def test_the_longest_text_stays_inside_the_margins(exported):
    drawn = picture(exported)
    assert 800 < drawn.height < 4000
    for left in (0, drawn.width - 30):
        darkest, _ = drawn.crop((left, 30, left + 30, drawn.height)).getextrema()
        assert darkest > 240


def test_a_card_longer_than_paper_prints_on_several_pages():
    pdf = index_card.draw(character(samples.largest_adventurer()), "pdf").content
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 2


def test_players_text_is_drawn_and_never_run():
    drawn = {
        picture(samples.tripper(name=text, notes=text)).tobytes() for text in samples.AWKWARD_TEXTS
    }
    assert len(drawn) == len(samples.AWKWARD_TEXTS)


def test_latin_greek_and_cyrillic_need_no_system_fonts():
    compiler = typst.Compiler(index_card.TEMPLATE, ignore_system_fonts=True)

    def drawn(letter):
        inputs = index_card.inputs(character(samples.tripper(name=letter)), "png")
        return compiler.compile(format="png", ppi=40, sys_inputs=inputs)

    empty_box = drawn("中")
    assert drawn("ก") == empty_box
    assert [letter for letter in "ëŁñőşễßἈθᾶЖҐїђ" if drawn(letter) == empty_box] == []


def ink(drawn, box):
    """The left and right edges of what is written there."""
    left, _, right, _ = drawn.crop(box).point(lambda shade: shade < 100).getbbox()
    return box[0] + left, box[0] + right


def test_a_long_surname_breaks_at_its_hyphen():
    def second_line(name):
        return ink(picture(samples.tripper(name=name)), (0, 112, 900, 135))

    hyphenated = second_line("Alexandria Featherstonehaugh-Cholmondeley-Warner")
    assert hyphenated == pytest.approx(
        second_line("Alexandria Featherstonehaugh Cholmondeley Warner"), abs=8
    )


def test_a_right_to_left_line_starts_at_the_right():
    def concept(text):
        return ink(picture(samples.adventurer(concept=text)), (0, 175, 1000, 200))

    # Typst's own font has Hebrew, and Arabic goes the same way.
    assert concept("רופא לשעבר, נהג בלילות.")[0] > 500 > concept("A medic.")[1]


@pytest.fixture
def only_typsts_own_fonts(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(
        typesetter, "_compiler", lambda file: typst.Compiler(file, font_paths=fonts)
    )
    monkeypatch.setattr(typesetter, "_can_draw", typesetter._can_draw.__wrapped__)


def test_a_card_with_boxes_names_the_scripts(only_typsts_own_fonts):
    made = index_card.draw(character(samples.tripper(name="김하늘 Жанна", notes="สวัสดี")), "png")
    assert "no font for Thai and Korean." in made.caveat
    assert index_card.draw(character(samples.tripper(name="Жанна O’Neil")), "png").caveat == ""


async def test_the_player_is_told_of_boxes_beside_the_card(table):
    # No font has a code point that Unicode has not assigned.
    await table.ada.bring(samples.tripper(name="Vale \u0378"))
    assert "Some text shows as boxes" in await table.ada.press("Index card")


async def test_a_card_that_overruns_says_so_and_the_next_is_drawn(table, monkeypatch):
    await table.ada.bring(samples.tripper())
    await table.ada.slash("sheet")
    with monkeypatch.context() as patch:
        patch.setattr(index_card, "_TYPESETTER", Worker(deadline=0))
        assert "couldn’t draw that card in time" in await table.ada.press("Index card")
    assert (await (await table.ada.press("Index card")).file())[1].startswith(b"\x89PNG")


async def test_the_typesetter_loads_none_of_the_bots_libraries():
    await index_card.make(character(samples.tripper()), "png")
    loaded = await index_card._TYPESETTER.run(eval, "set(__import__('sys').modules)")
    assert loaded & {"typst", "asyncio", "discord", "pydantic", "PIL", "rules"} == {"typst"}


def test_the_command_line_says_when_a_card_has_boxes(tmp_path, capsys):
    generate.write_card(character(samples.tripper()), "png", tmp_path)
    assert capsys.readouterr().err == ""
    generate.write_card(character(samples.tripper(name="Vale \u0378")), "png", tmp_path)
    assert "Some text shows as boxes, because this computer" in capsys.readouterr().err


def with_parts(portrait=None, **parts):
    card = json.loads(index_card.inputs(character(samples.tripper()), "png")["card"]) | parts
    inputs = {"card": json.dumps(card), "format": "png"}
    page = typesetter.typeset(index_card.TEMPLATE, inputs, "png", portrait)
    return opened(page.content).convert("L")


TEN_STATS = [["Constitution", "14 (+2)"]] * 10
TWELVE_TRACKERS = [{"name": "Stress", "value": 3, "maximum": 10, "note": ""}] * 12


@pytest.mark.parametrize(
    "parts",
    [
        {"stats": [], "skills": [], "trackers": [], "sections": [], "headline": "", "credit": ""},
        {"stats": TEN_STATS, "trackers": TWELVE_TRACKERS},
        {"stats": TEN_STATS, "portrait": shrunk(plain())},
        {"stats": [["W" * 40, "999,999,999"], ["Resistance to otherworldly influence", "d8"]] * 2},
        {"skills": [["Lockpicking", ""]] * 12},
        {"sections": [{"title": "Saves", "compact": True, "facts": [["Will", "+3"]] * 12}]},
        {"trackers": [TWELVE_TRACKERS[0] | {"name": "Determination", "note": "dies at 0"}] * 6},
        {"sections": [{"title": "Ties", "compact": True, "facts": [["Kin", "so many " * 12]]}]},
        {"game": "W" * 80, "credit": "Used under a licence. " * 22},
    ],
)
def test_any_games_card_is_six_by_four_with_clear_margins(parts):
    drawn = with_parts(**parts)
    assert drawn.size == (1200, 800)
    for margin in ((0, 30, 40, 800), (1160, 30, 1200, 800), (0, 785, 1200, 800)):
        assert drawn.crop(margin).getextrema()[0] > 240


@pytest.mark.parametrize("colour", ["#ffffff", "#ffff00", "#ccffff"])
def test_a_pale_colour_is_darkened_until_it_can_be_read(colour):
    assert with_parts(colour=colour).getpixel((600, 5)) < 110

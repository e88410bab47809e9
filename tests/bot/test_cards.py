import io
import json
import re
import time

import psutil
import pytest
import typst
from PIL import Image

from bot.cards import index_card, typesetter
from rules.imports import read_character
from tests import samples


def character(exported):
    return read_character(json.dumps(exported).encode())


def picture(exported):
    return Image.open(io.BytesIO(index_card.draw(character(exported), "png"))).convert("L")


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
    pdf = index_card.draw(character(samples.largest_adventurer()), "pdf")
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


def test_the_typesetter_survives_errors_and_crashes_and_leaves_when_idle(tmp_path, monkeypatch):
    (template := tmp_path / "t.typ").write_text("#sys.inputs.word")
    press = typesetter.Typesetter(template)

    def workers():
        return [child for child in psutil.Process().children() if str(template) in child.cmdline()]

    with pytest.raises(typesetter.TypesetError, match="word"):
        press.compile(format="pdf")
    (worker,) = workers()
    worker.kill()
    worker.wait()
    monkeypatch.setattr(typesetter, "IDLE_SECONDS", 0)
    assert press.compile(format="pdf", sys_inputs={"word": "x"}).startswith(b"%PDF")
    deadline = time.monotonic() + 30
    while press._process is not None:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert workers() == []

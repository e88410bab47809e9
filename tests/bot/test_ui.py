import html
import json
import logging
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.cli.process import RedactingFormatter
from bot.interactions.replies import packed
from bot.ui.components import Rows, button, channel_menu, member_menu, menu, pager, role_menu
from bot.ui.embeds import notice, pages
from bot.ui.text import chunks, escape, file_stem
from rules.parsing.text import tidy
from rules.prompts import Option
from tests.discord_limits import check_message
from tests.samples import AWKWARD_TEXTS

PIECES = [*"\\*_~`|[]()<>@#-+=.!&;: \n1a", "http://", "&amp;", "-# ", "1. ", *AWKWARD_TEXTS]
markup = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=1000)
@given(markup)
def test_escaped_text_renders_as_itself(typed):
    text = tidy(typed, lines=True)
    rendered = MarkdownIt().enable(["strikethrough", "table"]).render(escape(text))
    assert html.unescape(re.sub("</?p>", "", rendered)).split() == text.split()
    assert set(re.findall(r"<(\w+)", rendered)) <= {"p"}


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("-# small", r"\-# small"),
        ("||secret||", r"\|\|secret\|\|"),
        ("<t:1:R>", r"\<t\:1\:R>"),
        ("https://x.y", r"https\://x.y"),
        (":smile:", r"\:smile:"),
        ("Dr. O’Neil-Vale, 3rd: +1", "Dr. O’Neil-Vale, 3rd: +1"),
    ],
)
def test_discords_own_markup_is_escaped_and_ordinary_text_is_left_alone(text, escaped):
    assert escape(text) == escaped


@settings(max_examples=300)
@given(markup, st.integers(4, 20))
def test_a_split_never_exposes_markup(typed, limit):
    text = tidy(typed, lines=True)
    pieces = chunks(escape(text), limit)
    assert all(len(piece) <= limit for piece in pieces)
    rendered = "".join(map(MarkdownIt().render, pieces))
    assert "".join(html.unescape(re.sub("</?p>", "", rendered)).split()) == "".join(text.split())


@given(st.lists(st.tuples(st.sampled_from(["*", "x ", "x\n"]), st.integers(1, 3000)), max_size=40))
def test_any_amount_of_text_is_paged_within_the_limits(sizes):
    texts = [escape((piece * count).strip()) for piece, count in sizes]
    embeds = pages(
        "*" * 100, "".join(texts[:2]), [("Name", text) for text in texts], author="a" * 140
    )
    for message in packed(embeds):
        check_message({"embeds": [e.to_dict() for e in message.embeds], "allowed_mentions": {}})
    in_fields = "".join(field.value for embed in embeds for field in embed.fields)
    assert "".join(in_fields.split()) == "".join("".join(texts).split())


@pytest.mark.parametrize("build", [notice, lambda *texts: pages(*texts)[0]])
def test_a_title_that_needs_escaping_is_a_bold_first_line_instead(build):
    plain, marked = build("Dr. Vale", "Text"), build("*Vale*", "Text")
    assert (plain.title, plain.description) == ("Dr. Vale", "Text")
    assert (marked.title, marked.description) == (None, "**\\*Vale\\***\nText")


def test_a_pager_names_the_page_on_show():
    labels = [pager(page, 3, str)[-1]["label"] for page in range(3)]
    assert labels == ["Page 1 of 3 · Next ›", "Page 2 of 3 · Next ›", "Page 3 of 3 · First ›"]


def test_controls_are_sent_as_described_even_after_being_stored():
    rows = [
        [button("Go", "a", "forward"), button("No", "b", enabled=False)],
        [],
        menu("Pick", "c", [Option("1", "One", "First"), Option("2", "Two")], ["2"], 0, 2),
        role_menu("Role", "d", 5),
        channel_menu("Channel", "e", None),
        member_menu("Member", "f"),
    ]
    sent = [row["components"] for row in Rows(json.loads(json.dumps(rows))).to_components()]
    check_message(
        {"content": "x", "allowed_mentions": {}, "components": Rows(rows).to_components()}
    )
    assert sent[0] == rows[0]
    assert sent[1][0]["options"] == rows[2][0]["options"]
    assert sent[2][0]["default_values"] == [{"id": 5, "type": "role"}]
    assert [row[0]["type"] for row in sent] == [2, 3, 6, 8, 5]


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Dr. O’Neil", "dr-o-neil"), ("../x", "x"), ("सीता", "सीता"), ("👩🏽‍🚀", "character")],
)
def test_file_names(name, stem):
    assert file_stem(name) == stem


def test_no_token_reaches_the_log():
    message = "bot-token at /api/webhooks/1/aW50ZXJ/messages and /interactions/2/aW50ZXJ/callback"
    logged = RedactingFormatter("bot-token").format(logging.makeLogRecord({"msg": message}))
    assert "bot-token" not in logged
    assert "aW50ZXJ" not in logged

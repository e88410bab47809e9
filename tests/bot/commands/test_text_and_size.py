import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.text import escape
from rules import limits
from rules.prompts import Field
from tests import samples
from tests.rules.strategies import texts
from tests.screens import boxes_of, controls_of, markup_of
from tests.table import open_table, payload_of


def shown_as_text(outcome, text):
    """The text is there, and wherever markdown is rendered it is there only in escaped form."""
    for message in outcome.messages:
        assert text not in (message.get("content") or "")
        for embed in message["embeds"]:
            fields = [
                part
                for field in embed.get("fields", [])
                for part in (field["name"], field["value"])
            ]
            for markup in (embed.get("title", ""), embed.get("description", ""), *fields):
                rendered = MarkdownIt("gfm-like").render(markup)
                assert not re.search(r"<(a|h\d|code|pre|em|li|blockquote)\b", rendered), markup
                assert not re.search(r"(?<!\\)(@everyone|<@)", markup), markup
    return text in outcome.text


@pytest.mark.parametrize("text", samples.AWKWARD_TEXTS)
async def test_awkward_text_stays_text_in_every_field(table, text):
    ada, gm = table.ada, table.gm
    await gm.slash("gm library")
    group = text.replace(":", "")
    assert shown_as_text(await gm.fill("Add", list=f"{group}: {group}, b, c, d, e"), group)
    await ada.slash("newchar", game="d100", method="point-buy")
    outcomes = [
        await ada.fill("Name and concept", name=text, concept=text),
        await gm.fill("Send back", note=text),
        await ada.fill("Name and concept"),
        await gm.fill("Type skills", names=f"{text}\nB\nC\nD"),
        await gm.slash("gm queue"),
        await gm.press("Grant"),
        await ada.press("Keep these stats"),
        await ada.press("Keep these skills"),
        await ada.fill("Type techniques", names=f"{text}\nB\nC"),
        await ada.press("Send to the GM"),
        await gm.fill("Equipment", equipment=text),
        await gm.press("Approve"),
        await ada.slash("check", skill=text),
        await ada.slash("character edit"),
        await ada.fill("Equipment and notes", notes=text),
        await ada.slash("character history"),
        await ada.make("night-tripper", text, career_title=text, detail=text, goal=text),
        await ada.slash("track", what="condition", change=f"{text} 2"),
        await ada.slash("check", skill="Helm", condition=text),
        await ada.slash("sheet"),
        await ada.slash("character list"),
    ]
    await ada.slash("crew")
    outcomes.append(await ada.fill("Form a crew", name=text, goals=text))
    outcomes.append(await ada.fill("Ship", name=text))
    for outcome in outcomes:
        assert not outcome.refused
        assert shown_as_text(outcome, text), outcome
        assert set(outcome.pinged) <= {ada.id, table.gm_role.id}
    assert shown_as_text(await ada.slash("sheet", character=text), text)

    labels = await table.ben.suggestions("sheet", "character", text)
    assert [label.startswith(text) for label in labels] == [True, True]
    exported = await ada.exported()
    assert {exported[key] for key in ("name", "career_title", "detail", "goal")} == {text}
    attachment, markdown = await (await ada.slash("character export", format="markdown")).file()
    assert markdown.decode().startswith(f"# {escape(text)}\n")
    assert not re.search(r"[/\\\s\"<>@#`:]|^\.", attachment.filename)


async def read_all_pages(person, first):
    text, seen = first.text, {first.text}
    while onward := next((x for x in first.labels if x.startswith(("Rest of", "Page"))), None):
        labels = first.labels
        first = await person.press("Rest of" if "Rest of this page" in labels else onward)
        if first.text in seen:
            break
        seen.add(first.text)
        text += first.text
    return text


@pytest.mark.parametrize("largest", [samples.largest_tripper, samples.largest_adventurer])
async def test_the_largest_character_displays_in_full(table, largest):
    character = largest()
    await table.ada.bring(character)
    shown = await read_all_pages(table.ada, await table.ada.slash("sheet"))
    for key in ("skills", "gear", "equipment", "techniques", "conditions"):
        assert all(item in shown for item in character.get(key, ()))
    # Long unbroken text runs on through several fields, and perhaps pages.
    joined = re.sub(r"Imported · Attempt 1.*?\n\u200b|\s|\u200b", "", shown, flags=re.DOTALL)
    assert all(
        character[k] in joined for k in ("name", "detail", "goal", "concept") if k in character
    )
    notes = (await table.ada.press("Notes")).text
    assert character["notes"] in re.sub(r"(Only Ada|Notes on) .*|\s", "", notes)

    await table.ada.slash("character edit")
    key = "gear" if "gear" in character else "equipment"
    # In a pasted list, a backslash before markup is read as Markdown's escape.
    swapped = "\n".join(item.replace("gear", "kit_").replace("\\", "~") for item in character[key])
    edit = await table.ada.fill(
        key.title(), notes=samples.longest(limits.NOTES, "new"), **{key: swapped}
    )
    history = await read_all_pages(table.ada, await table.ada.slash("character history"))
    for item in swapped.splitlines():
        assert item in edit
        assert item in history
    await table.ada.slash("crew")
    assert not (await table.ada.fill("Form a crew", goals=character["notes"])).refused


async def test_thirty_terms_can_be_played_and_read_back(table):
    await table.ada.slash("newchar", game="night-tripper")
    table.dice.script(3, 4, 3, 4, *(5, 5, 1) * 30)
    for label in ("Roll", "Spacer", "Helm", *["Serve"] * 30, "End career"):
        await table.ada.press(label)
    assert "Age 168 · 30 terms" in await table.ada.make("night-tripper")
    history = await read_all_pages(table.ada, await table.ada.slash("character history"))
    assert all(f"Term {number} ·" in history for number in range(1, 31))


COMMANDS = [
    "newchar",
    "sheet",
    "crew",
    "rules",
    "character edit",
    "character history",
    "character list",
    "gm queue",
    "gm library",
    "gm setup",
]


# Each example starts a bot, so shrinking one would take minutes.
@settings(max_examples=12, phases=[Phase.generate])
@given(st.data())
def test_whatever_is_pressed_or_typed_every_message_keeps_to_discords_limits(data):
    """`Outcome` checks each request against the limits, and that the interaction is answered."""

    async def wander(path):
        async with open_table(path, seed=data.draw(st.integers(0, 99))) as table:
            gm = table.gm
            await gm.bring(
                data.draw(
                    st.sampled_from([samples.largest_tripper(), samples.largest_adventurer()])
                )
            )
            for command in data.draw(st.lists(st.sampled_from(COMMANDS), min_size=3, max_size=3)):
                await gm.slash(command)
                for _ in range(12):
                    assert "reference" not in markup_of(payload_of(gm.history()[-1]))
                    await use_any_control(gm)

    async def use_any_control(gm):
        shown = next(p for p in map(payload_of, reversed(gm.history())) if controls_of(p))
        usable = [c for c in controls_of(shown) if c["type"] in (2, 3) and not c.get("disabled")]
        control = data.draw(st.sampled_from(usable))
        if control["type"] == 2:
            outcome = await gm.press(control["label"])
        else:
            options = data.draw(st.permutations(control["options"]))
            chosen = [option["value"] for option in options[: max(control["min_values"], 1)]]
            outcome = await gm.pick_values(control["placeholder"], chosen)
        if (modal := outcome.result.modal) and "file" not in boxes_of(modal):
            typed = {
                key: data.draw(texts(Field(key, "", box["max_length"], box.get("value") or "")))
                or " "
                for key, box in boxes_of(modal).items()
            }
            await gm.submit(outcome, **typed)

    with TemporaryDirectory() as folder:
        asyncio.run(wander(Path(folder, "muster.db")))

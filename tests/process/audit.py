"""Holding what players saw against what the bot stored. Each check raises if it finds a fault."""

import re
from collections import Counter, defaultdict
from contextlib import closing

from bot.store import files, history
from bot.ui.embeds import lines_text
from rules.games.built_in import BUILT_IN_GAMES
from rules.history.wording import report
from tests.process.payloads import EPHEMERAL
from tests.process.stand_in import TOKEN
from tests.screens import controls_of, markup_of


def watch_requests(bot):
    """A decided request or a sent post leaves no row, so have the database list them all."""
    bot.query("CREATE TABLE asked (owner_id INTEGER)")
    bot.query(
        "CREATE TRIGGER watch AFTER INSERT ON requests BEGIN"
        " INSERT INTO asked SELECT owner_id FROM characters WHERE id = new.character_id; END"
    )
    bot.query("CREATE TABLE owed (nonce TEXT)")
    bot.query(
        "CREATE TRIGGER watch_outbox AFTER INSERT ON outbox WHEN new.nonce != '' BEGIN"
        " INSERT INTO owed VALUES (new.nonce); END"
    )


def is_public(message):
    return not message["flags"] & EPHEMERAL


def is_review(message):
    return "needs a GM" in message["content"]


def is_ping(message):
    return "a GM has answered" in message["content"]


def step_of(custom_id):
    """The character and revision that a control of the wizard is for."""
    found = re.match(r"act:(\d+):(\d+)", custom_id)
    return found and (int(found[1]), int(found[2]))


def _dice_lines(markup):
    return [line for line in markup.splitlines() if "🎲" in line]


def everyone_finished(bot, players):
    assert bot.query("SELECT id FROM characters WHERE status = 'creating'") == []
    assert bot.query("SELECT id FROM requests") == []
    finishers = bot.query("SELECT DISTINCT owner_id FROM characters WHERE status = 'ready'")
    assert {owner for (owner,) in finishers} >= {player.id for player in players}
    with closing(files.connect(bot.database)) as db:
        assert files.integrity(db) == "ok"


def log_is_clean(bot):
    errors = re.findall(r"^.*(?: ERROR | CRITICAL |Traceback).*$", bot.output, re.MULTILINE)
    assert not errors, f"errors were logged:\n{bot.output[bot.output.index(errors[0]) :][:5000]}"
    assert TOKEN not in bot.output
    assert "secret" not in bot.output


def rolls_were_stored(bot, players):
    """Returns how many rolls were shown."""
    by_character, by_owner, titles = defaultdict(set), defaultdict(set), Counter()
    rows = bot.query(
        "SELECT id, owner_id, game, event FROM events JOIN characters ON id = character_id"
    )
    for character_id, owner_id, game, stored in rows:
        event = report(history.parsed(stored), BUILT_IN_GAMES[game])
        if not event.title.startswith(("Joined", "Left")):
            titles[character_id, event.title] += 1
        by_character[character_id].update(_dice_lines(lines_text(event.lines)))
        by_owner[owner_id].update(_dice_lines(lines_text(event.lines)))
    assert set(titles.values()) == {1}, "a step happened twice"

    checked = 0
    for player in players:
        for message in player.channel.feed:
            shown = _dice_lines(markup_of(message))
            assert by_owner[player.id].issuperset(shown), "a roll was shown and not stored"
            checked += len(shown)
        acted = Counter()
        for exchange in player.exchanges:
            step = step_of(exchange.payload["data"].get("custom_id", ""))
            public = [
                m for m in exchange.shown if is_public(m) and "did nothing" not in m["content"]
            ]
            if step and public:
                acted[step] += 1
                assert by_character[step[0]].issuperset(_dice_lines(markup_of(public[0])))
        assert set(acted.values()) <= {1}, "one click acted twice"
    return checked


def each_was_announced_once(bot, players):
    """Returns how many requests there were. By now each has had one decision."""
    asked = Counter(owner_id for (owner_id,) in bot.query("SELECT owner_id FROM asked"))
    nonces = {nonce for (nonce,) in bot.query("SELECT nonce FROM owed")}
    for player in players:
        owed = {sent for nonce, sent in player.channel.nonces.items() if nonce in nonces}
        created, requests = player.channel.created.values(), asked[player.id]
        # A request that is decided before its review can be sent is announced as answered.
        # So is the copy that /newchar shows, which is no announcement, and is not owed.
        answered = [m for m in created if m["id"] in owed and ": answered\n" in markup_of(m)]
        reviews = sum(map(is_review, created)) + len(answered)
        pings = sum(map(is_ping, created))
        assert reviews >= requests, "a request was never announced"
        assert reviews <= requests, "a request was announced twice"
        assert pings >= requests, "a decision was never announced"
        assert pings <= requests, "a decision was announced twice"
    return sum(asked[player.id] for player in players)


def reviews_are_closed(bot, players):
    assert bot.query("SELECT id FROM outbox") == [], "the outbox was never emptied"
    for player in players:
        for review in filter(is_review, player.channel.created.values()):
            now = player.channel.messages[review["id"]]
            assert not any(step_of(c["custom_id"]) for c in controls_of(now)), "a card ended stale"


def pressed_panels_moved_on(players):
    """Only a kill may leave a panel showing the step that was taken on it."""
    for player in players:
        first_presses = {}
        for exchange in player.exchanges:
            if step := step_of(exchange.payload["data"].get("custom_id", "")):
                first_presses.setdefault(step, exchange.payload["message"])
        for step, pressed in first_presses.items():
            now = player.channel.messages[pressed["id"]]
            left = [step_of(control["custom_id"]) for control in controls_of(now)]
            assert not (is_public(now) and step in left), "a panel ended stale"


def crew_panel_is_current(bot, channel, panel_id, crew_id):
    stored = bot.query("SELECT owner_name FROM characters WHERE crew_id = ?", crew_id)
    shown = re.findall(r"user\d+", markup_of(channel.messages[panel_id]))
    assert sorted(shown) == sorted(name for (name,) in stored), "a crew’s panel ended stale"

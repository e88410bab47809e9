"""Discord's limits, which discord.py does not check. The tests hold every request to them."""

import re

# A campaign's mark at its longest, and the ids and revisions that grow a digit by 2056.
_LONGEST_MARK = "@ffffffff~"
_FROM_THE_CLOCK = re.compile(r"\b\d{11}\b")


def check_id(custom_id):
    """It has to fit in any campaign and any year, whichever this test runs in."""
    unmarked = re.sub(r"@[0-9a-f]+~", "", custom_id, count=1)
    at_its_longest = _LONGEST_MARK + _FROM_THE_CLOCK.sub("9" * 12, unmarked)
    assert unmarked
    # `muster doctor` tries the longest id that Discord allows, outside any campaign.
    assert len(custom_id if custom_id.startswith("doctor:") else at_its_longest) <= 100, custom_id


def check_request(path, body):
    if not isinstance(body, dict):
        return
    if path.endswith("/callback"):
        data = body.get("data") or {}
        if body["type"] == 9:
            check_modal(data)
        elif body["type"] == 8:
            check_choices(data["choices"])
        elif body["type"] in (4, 7):
            check_message(data)
    elif "/messages" in path or "/webhooks/" in path:
        if path.endswith("/threads"):
            assert 1 <= len(body["name"]) <= 100
        else:
            check_message(body)


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100
        assert len(choice["value"]) <= 100


def check_message(message):
    embeds = message.get("embeds") or []
    # An edit that leaves both out keeps what the message had.
    if "content" in message or "embeds" in message:
        assert message.get("content") or embeds or message.get("attachments"), "an empty message"
    assert len(message.get("content") or "") <= 2000
    assert len(embeds) <= 10
    assert sum(map(check_embed, embeds)) <= 6000
    assert not message["allowed_mentions"].get("parse"), "mentions must be allowed one by one"
    for attachment in message.get("attachments") or []:
        assert len(attachment.get("description") or "") <= 1024
    rows = message.get("components") or []
    assert len(rows) <= 5
    ids = []
    for row in rows:
        controls = row["components"]
        assert 1 <= len(controls) <= (5 if all(c["type"] == 2 for c in controls) else 1)
        ids += [control["custom_id"] for control in controls]
        for control in controls:
            check_control(control)
    assert len(ids) == len(set(ids))


def check_embed(embed):
    """Returns the length that counts towards the message's 6000."""
    fields = embed.get("fields", [])
    assert len(fields) <= 25
    assert "\\" not in embed.get("title", ""), "an escape may show in a title"
    texts = [
        (embed.get("title", ""), 256),
        (embed.get("description", ""), 4096),
        (embed.get("footer", {}).get("text", ""), 2048),
        (embed.get("author", {}).get("name", ""), 256),
    ]
    for field in fields:
        assert field["name"].strip()
        assert field["value"].strip()
        texts += [(field["name"], 256), (field["value"], 1024)]
    for text, limit in texts:
        assert len(text) <= limit, text
    return sum(len(text) for text, _ in texts)


def check_control(control):
    check_id(control["custom_id"])
    if control["type"] == 2:
        assert 1 <= len(control["label"]) <= 80
        return
    assert len(control.get("placeholder", "")) <= 150
    assert control["min_values"] or control["required"] is False
    if control["type"] == 3:
        options = control["options"]
        assert 1 <= len(options) <= 25
        assert 0 <= control["min_values"] <= control["max_values"] <= len(options)
        assert len({option["value"] for option in options}) == len(options)
        assert sum(bool(option.get("default")) for option in options) <= control["max_values"]
        for option in options:
            assert 1 <= len(option["label"]) <= 100
            assert 1 <= len(option["value"]) <= 100
            assert len(option.get("description", "")) <= 100


def check_modal(modal):
    assert 1 <= len(modal["title"]) <= 45
    check_id(modal["custom_id"])
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        box = label["component"]
        assert 1 <= len(label["label"]) <= 45
        assert len(label.get("description") or "") <= 100
        assert len(box.get("placeholder") or "") <= 100
        if box["type"] == 4:
            assert len(box.get("value") or "") <= box["max_length"] <= 4000

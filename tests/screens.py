"""Reading Discord's message payloads as a person would."""

import re

# Every built-in way to make a character, as /newchar's game and method.
FLOWS = [("night-tripper", "roll"), ("d100", "roll"), ("d100", "point-buy")]
FORWARD_STYLES = (1, 3)


def markup_of(message):
    parts = [message.get("content") or ""]
    for embed in message.get("embeds") or []:
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        for field in embed.get("fields", []):
            parts += [field["name"], field["value"]]
        parts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, parts))


def as_read(markup):
    """Without the bold marks and escapes, which Discord does not show."""
    return re.sub(r"\\(\W|_)|\*\*", lambda found: found[1] or "", markup).replace("\xa0", " ")


def controls_of(message):
    return [control for row in message.get("components") or [] for control in row["components"]]


def forward_button(message):
    buttons = [c for c in controls_of(message) if c.get("style") in FORWARD_STYLES]
    return next((button for button in buttons if not button.get("disabled")), None)


def boxes_of(modal):
    return {label["component"]["custom_id"]: label["component"] for label in modal["components"]}


def filled_in(modal, typed, filler):
    """What is submitted if the prefilled text is kept and blank required boxes get the filler."""
    return {
        key: typed.get(key, box.get("value") or (filler if box.get("required", True) else ""))
        for key, box in boxes_of(modal).items()
    }

"""Which campaign an interaction is in.

A command takes it from its channel. A click can't: one channel may hold the reviews of several
campaigns, and a channel may change hands. So every control of any campaign but the first starts
with `@campaign~`, which is put on here so that no handler has to think of it.
"""

from dataclasses import replace

import discord

from bot.interactions.replies import Message, Open, Operation, Post, Refresh, Reply
from bot.store.campaigns import FIRST


def nested_ids(channel: object, channel_id: int) -> list[int]:
    """A channel's id, its parent's if it is a thread or a forum post, and its category's."""
    if isinstance(channel, discord.Thread):
        return [channel_id, *nested_ids(channel.parent, channel.parent_id)]
    return [channel_id, *filter(None, [getattr(channel, "category_id", None)])]


def own_channel_id(channel: object, channel_id: int) -> int:
    """The one that a campaign can take, which for a thread or a forum post is its parent."""
    return channel.parent_id if isinstance(channel, discord.Thread) else channel_id


def split(control_id: str) -> tuple[int, str]:
    """The campaign, and the route."""
    if not control_id.startswith("@"):
        return FIRST, control_id
    campaign, _, route = control_id[1:].partition("~")
    return int(campaign, 16), route


def _joined(campaign: int, control_id: str) -> str:
    """One that is marked already was drawn in another campaign, and stays there."""
    return control_id if control_id.startswith("@") else f"@{campaign:x}~{control_id}"


def marked_message(message: Message, campaign: int) -> Message:
    rows = [[c | {"custom_id": _joined(campaign, c["custom_id"])} for c in r] for r in message.rows]
    return replace(message, rows=rows)


def marked(reply: Reply, campaign: int) -> Reply:
    return [_marked(operation, campaign) for operation in reply]


def _marked(operation: Operation, campaign: int) -> Operation:
    match operation:
        case Open(control_id):
            return operation._replace(control_id=_joined(campaign, control_id))
        case Refresh(message, otherwise):
            return Refresh(
                message and marked_message(message, campaign), marked(otherwise, campaign)
            )
        case Post():
            return _marked_post(operation, campaign)
    return operation._replace(message=marked_message(operation.message, campaign))


def _marked_post(post: Post, campaign: int) -> Post:
    instead = post.instead and _marked_post(post.instead, campaign)
    message = marked_message(post.message, campaign)
    return Post(post.channel_id, message, instead, marked(post.otherwise, campaign))

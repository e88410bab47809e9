"""A crew's purse, and the monthly payment that comes out of it."""

from collections.abc import Callable
from functools import partial

from bot.commands import approvals
from bot.commands.character import change_request
from bot.commands.crew import panel, purse_request
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import crews
from bot.ui.components import Component, button
from bot.ui.embeds import GREY, bold, report_pages
from rules import limits
from rules.crew import Crew
from rules.history.wording import Report
from rules.parsing.text import counted, tidy
from rules.play.amounts import read_amount
from rules.prompts import Field, Form
from rules.refusal import Refusal
from rules.sheet import Line

_FORM = Form("purse", "Purse", [Field("change", "Change", 100, hint="+500 salvage, -20 or =1000")])


def buttons(crew_id: int, held: Crew) -> list[Component]:
    """Until a crew has money or a debt, its purse is only in `/track`."""
    offered = [button("Purse…", edit.id(crew_id))] if held.purse or held.ship else []
    if held.ship and held.ship.debt:
        label = f"Pay the month ({held.ship.monthly_payment:,})"
        offered.append(button(label, pay.id(crew_id, held.purse_changes)))
    return offered


def _receipt(context: Context, held: Crew, changed: Crew, worded: Report) -> Message:
    lines = [Line("Purse", f"{held.purse:,} → {changed.purse:,}"), *worded.lines]
    if changed.ship and changed.ship != held.ship:
        left = counted(changed.ship.payments_left, "payment")
        lines.append(Line(changed.ship.name, f"{left} to go"))
    context.involve()
    byline = f"By {bold(context.user_name)}"
    return Message(report_pages(worded._replace(lines=lines), held.name, GREY, byline))


def _move(context: Context, crew_id: int, gain: int, worded: Report, payments: int = 0) -> Message:
    held = panel.our_crew(context, crew_id)
    changed = held.with_purse(gain, payments)
    crews.save(context.db, crew_id, changed)
    way_back = button("Undo", undo.id(crew_id, changed.purse_changes, gain, payments))
    return Message(_receipt(context, held, changed, worded).embeds, [[way_back]])


def _change(context: Context, crew_id: int, typed: str, show: Callable[[Message], Reply]) -> Reply:
    """`show` is given the receipt, unless the change has to wait for a GM."""
    held = panel.our_crew(context, crew_id)
    change, roll, reason, _ = read_amount(typed, context.dice, {}).signed()
    gain = change.applied_to(held.purse) - held.purse
    gain = max(gain, -held.purse) if roll else gain
    if gain > 0 and change_request.money_needs_gm(context):
        # Refuses what no purse could hold.
        held.with_purse(gain)
        why = tidy(typed)[: limits.SENTENCE] if roll else reason
        return purse_request.send(context, crew_id, gain, why)
    lines = [Line(roll.notation, roll=roll)] if roll else []
    lines += [Line("For", reason)] if reason else []
    worded = Report(f"Purse {change.operator}{change.amount:,}", lines)
    return show(_move(context, crew_id, gain, worded))


def track(context: Context, crew_id: int, typed: str) -> Reply:
    return _change(
        context, crew_id, typed, lambda receipt: [Send(receipt), panel.redrawn(context, crew_id)]
    )


def _from_panel(context: Context, crew_id: int, receipt: Message) -> Reply:
    update, *redraws = panel.changed(context, crew_id)
    return [update, approvals.post_here(context, receipt), *redraws]


@control("purse")
def edit(context: Context, crew_id: int) -> Reply:
    panel.our_crew(context, crew_id)
    return [Open(edit.id(crew_id), _FORM)]


@edit.submit
def submit(context: Context, crew_id: int) -> Reply:
    typed = _FORM.read(context.fields)["change"]
    return _change(context, crew_id, typed, partial(_from_panel, context, crew_id))


@control("purse.pay")
@saves
def pay(context: Context, crew_id: int, changes: int) -> Reply:
    held = panel.our_crew(context, crew_id)
    if not ((ship := held.ship) and ship.debt) or held.purse_changes != changes:
        reason = "Nothing was paid. That month is paid already, or the purse or debt has changed."
        raise Stale(reason, panel.redrawn(context, crew_id).message)
    worded = Report(f"Paid {ship.monthly_payment:,} {ship.terms.money}")
    return _from_panel(context, crew_id, _move(context, crew_id, -ship.monthly_payment, worded, 1))


@control("purse.undo")
@saves
def undo(context: Context, crew_id: int, changes: int, gain: int, payments: int) -> Reply:
    held = panel.our_crew(context, crew_id)
    if held.purse_changes != changes:
        raise Refusal(
            "That was already undone, or the purse has changed since. Use Purse… instead."
        )
    changed = held.with_purse(-gain, -payments)
    crews.save(context.db, crew_id, changed)
    undone = _receipt(context, held, changed, Report("Undone"))
    return [Update(undone), panel.redrawn(context, crew_id)]

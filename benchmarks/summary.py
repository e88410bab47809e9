"""The rows of the tables in docs/performance.md."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    muster: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self):
        met = {True: "Yes", False: "No", None: ""}[self.is_met]
        return f"| {' | '.join([*self[:-1], met])} |"


def compared(measure, figure, base, unit, *, against="Floor", most=None, least=None):
    """`unit` is a template, such as `{:.2f} ms`."""
    ratio = round(figure / base, 2)
    row = Figure(measure, unit.format(figure), f"{against} {unit.format(base)}", f"{ratio:.2f}x")
    if most:
        return row._replace(target=f"At most {most:g}x", is_met=ratio <= most)
    if least:
        return row._replace(target=f"At least {least:g}x", is_met=ratio >= least)
    return row


def markdown(rows):
    targets = ["| Measure | Muster | Baseline | Ratio | Target | Met |", "|---" * 6 + "|"]
    others = ["| Measure | Muster | Baseline | Ratio |", "|---" * 4 + "|"]
    targets += [str(row) for row in rows if row.target]
    others += [f"| {' | '.join(row[:4])} |" for row in rows if not row.target]
    return "\n".join([*targets, "", *others])


def estimate(rate, busy_mb, cache_mb):
    """`cache_mb` is for 1,000 servers, which make ten interactions a second at the peak."""
    in_memory = "What is free while cards are drawn, over the cache for each server"
    limits = [
        ("The processor", "A third of the throughput of 200 players at once", rate / 3 / 10),
        ("1 GB of memory", in_memory, (1000 - busy_mb) / cache_mb),
        ("4 GB of memory", "The same", (4000 - busy_mb) / cache_mb),
    ]
    rows = [
        f"| {limit} | {how} | {round(thousands) * 1000:,} |" for limit, how, thousands in limits
    ]
    return "\n".join(["| Limit | Working | Servers |", "|---" * 3 + "|", *rows])

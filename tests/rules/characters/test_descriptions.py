import pytest

from rules.characters import descriptions
from rules.games.built_in import BUILT_IN_GAMES
from rules.refusal import Refusal
from tests.rules.characters.samples import mira

D100 = BUILT_IN_GAMES["d100"]


@pytest.mark.parametrize(
    ("typed", "tier", "cost", "text"),
    [
        ("Lance: tier 1, cost 2, a spear of air", 1, 2, "a spear of air"),
        ("Lance (T2, 3 TP): a spear", 2, 3, "a spear"),
        ("Lance - A spear (Tier 1, 1 tech point)", 1, 1, "A spear"),
        ("Lance: Tier 3 Cost: 0. Heals 3 points", 3, 0, "Heals 3 points"),
        ("Lance: drains 2 tech points from a tier 1 foe", None, None, None),
        ("Lance: Tier 1, 2 TP. A volley (5 TP)", 1, 2, "A volley (5 TP)"),
        ("Lance: T1, cost 2. Tier 2: hits twice", 1, 2, "Tier 2: hits twice"),
        ("Lance: heals 1–4 points", None, None, None),
        ("Lance: cost 2.5", None, None, None),
    ],
)
def test_a_gms_words_give_a_tier_a_cost_and_a_description(typed, tier, cost, text):
    (entry,) = D100.catalogue("techniques").parse(typed).entries
    read = descriptions.read(D100, D100.lists["techniques"], entry.note)
    assert (entry.name, read.tier, read.cost, read.text) == (
        "Lance",
        tier,
        cost,
        text or entry.note,
    )


@pytest.mark.parametrize(
    "written",
    [
        {"techniques": {"Smite": {}}},
        {"spells": {"Ping": {}}},
        {"techniques": {"Ping": {"cost": -1}}},
    ],
)
def test_an_import_cannot_describe_what_it_lacks_or_give_a_bad_cost(written):
    with pytest.raises(Refusal, match="descriptions"):
        mira(descriptions=written)

import pytest

from rules.crew import Ship, best_in_each_skill, skills_nobody_has
from tests.rules.characters.samples import vale


@pytest.mark.parametrize(("price", "payment"), [(1000, 15), (1001, 16), (200, 3), (1, 1), (0, 0)])
def test_a_ship_costs_one_and_a_half_percent_a_month_rounded_up_for_100_months(price, payment):
    ship = Ship(name="Heron", terms=vale().game.file.ship, price=price)
    assert (ship.monthly_payment, ship.debt) == (payment, payment * 100)


def test_a_crews_best_and_its_gaps():
    crew = [vale(), vale(name="Rook", skills={"Helm": 2, "Medic": 1, "Weapon (Pistol)": 3})]
    assert best_in_each_skill(crew) == [
        ("Helm", 2, ["Vale", "Rook"]),
        ("Medic", 1, ["Rook"]),
        ("Weapon (Pistol)", 3, ["Rook"]),
    ]
    assert skills_nobody_has(crew, ["Helm", "Drive"]) == ["Drive"]

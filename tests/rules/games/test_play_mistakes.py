import pytest

from tests.rules.games.playing import mistakes_in
from tests.rules.games.test_mistakes import SOUND

CHECK = '[check]\nkind = "roll-under"\ndice = "1d20"\n'
COUNTED = '[check]\nkind = "roll-over"\ndice = "3d6cs6"\ntarget = 8\nmargin = "Impact"\n'
WOUNDS = "[wounds]\nlimit = 3\nplaces = [{}]\n"


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ('[attack]\navoid = "Grit"', "no tracker called “Grit”"),
        (CHECK + "[attack]\nwounds = true", "must be roll-over"),
        (COUNTED + "[attack]\nwounds = true", "dice that are added up"),
        (CHECK + "[attack]\nwounds = true", "give its places a roll"),
        (CHECK + '[attack]\nkinds = [{ skills = "DXE" }]', "Did you mean DEX?"),
        (CHECK + '[attack]\nkinds = [{ skills = ["DEX", "DEX"] }]', "List it once"),
        ('[attack]\nkinds = [{ skills = "DEX" }]', "Declare a [check]"),
        ('[fight]\ninitiative = "1d6 + Speed"', "no score called “Speed”"),
        ('[fight]\ninitiative = "1d6"\nactions = ["Run"]', "Keep one of the two"),
        ('[fight]\nactions = ["Run", "run"]', "a name of its own"),
        ('[fight]\nactions = ["Run"]\nusual = "Hide"', "no action called “Hide”"),
        (WOUNDS.format('{ name = "Arm" }, { name = "Left arm" }'), "no earlier place’s name"),
        (
            WOUNDS.format('{ name = "Arm", roll = 1 }, { name = "Leg", roll = 3 }'),
            "No row covers 2",
        ),
        ('[lists.spells]\nentries = [{ name = "Light", cost = 1 }]', "what its costs come from"),
    ],
)
def test_a_mistake_in_the_rules_of_play_is_named(added, words):
    assert words in "\n".join(mistakes_in(SOUND + added))

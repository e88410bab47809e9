import pytest

from rules.characters.exports import exported
from rules.games.built_in import BUILT_IN_GAMES
from rules.refusal import Refusal
from tests.rules.creation.driver import Play

SAFE = (5, 5)
CLOSE_CALL = (4, 4)
INJURY = (2, 3)
PAST = (1, 1, 1, 1, 1, 1)
GROUPS = {
    "Spacer": ["Helm", "Weapon (Scattergun)", "Gunnery", "Engineer", "Computer"],
    "Soldier": ["Weapon (Carbine)", "Weapon (Carbine)", "Engineer", "Medic", "Gunnery"],
    "Merchant": ["Business", "Weapon (Pistol)", "Helm", "Drive", "Computer"],
    "Drifter": ["Weapon (Pistol)", "Weapon (Unarmed)", "Drive", "Forgery", "Gambling"],
}
WEAPONS = ["Unarmed", "Armed Melee", "Pistol", "Scattergun", "Carbine", "Long Rifle"]
SIGNS = (
    "Crane Aloof,Bear Stubborn,Sword Clever,Archon Domineering,Deckhand Practical,Sage Wise,"
    "Merchant Shrewd,Boar Loyal,Desert Mouse Flighty,Firebird Confident,Fox Private,"
    "Navigator Ambitious"
)
DOWNFALLS = (
    "Betrayal Accident Violence Murder Debt Corruption Illness Misunderstanding Lies Incompetence "
    "Love Accusation"
)
# One telling word of each personal item, a row for each tens die.
ITEMS = [
    "watch signet crystal buckle carnivore patch",
    "Whale-fur Hydrocycler ivory makeup flask snuffbox",
    "replica datastick salamander-skin gaming pruning board",
    "rodent cookbook perfume envelope Watercolor instrument",
    "lacquered tea tobacco necklace roe sauce",
    "coffee statuette beads Astrology Leaders Mantras",
]


def parse_groups(pasted):
    return BUILT_IN_GAMES["night-tripper"].catalogue("groups").parse(pasted).entries


def two_dice(total):
    return (total // 2, total - total // 2)


def career(group="Spacer", skill="Helm", ranks=(7, 7), **options):
    play = Play("night-tripper", **options)
    play.do("roll", dice=two_dice(ranks[0]) + two_dice(ranks[1]))
    return play.do("group", group).do("free_skill", skill)


def ranks_of(draft):
    return draft.scores["strength"] + draft.scores["agility"]


def finish(play, credit_dice=(1,)):
    play.do("end", dice=PAST)
    play.do("answer", name="Vale", career_title="Pilot", detail="Tall", dice=credit_dice)
    return play.do("skip").character


@pytest.mark.parametrize(
    ("total", "rank"), list(zip(range(2, 13), [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3], strict=True))
)
def test_characteristic_table(total, rank):
    assert career(ranks=(total, 2)).draft.scores["strength"] == rank
    assert career(ranks=(2, total)).draft.scores["agility"] == rank


def test_house_rule_makes_a_nine_rank_1():
    draft = career(ranks=(9, 10), nine_is_rank_1=True).draft
    assert (draft.scores["strength"], draft.scores["agility"]) == (1, 2)


def test_a_career_starts_at_18_with_10_luck_and_one_free_skill_and_may_have_no_terms():
    made = exported(finish(career()))
    assert (made["age"], made["terms"], made["max_luck"], made["luck"]) == (18, 0, 10, 10)
    assert (made["skills"], made["career_rank"]) == ({"Helm": 1}, 0)


@pytest.mark.parametrize("group", GROUPS)
def test_the_free_skill_is_any_entry_shown_once(group):
    play = Play("night-tripper").do("roll", dice=(1, 1, 1, 1)).do("group", group)
    assert play.offered == list(dict.fromkeys(GROUPS[group]))


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("face", range(1, 6))
def test_skill_group_tables(group, face):
    play = career(group, GROUPS[group][0]).set(skills={}).do("serve", dice=(*SAFE, face))
    assert play.draft.skills == {GROUPS[group][face - 1]: 1}


def test_a_skill_already_held_goes_up():
    assert career().do("serve", dice=(*SAFE, 1)).draft.skills == {"Helm": 2}


@pytest.mark.parametrize("total", [2, 3])
def test_a_term_roll_of_2_or_3_kills_with_no_skill_roll_and_no_ageing(total):
    play = career().do("serve", dice=two_dice(total))
    dead = exported(play.character)
    assert (dead["alive"], dead["age"], dead["terms"], dead["skills"]) == (
        False,
        18,
        0,
        {"Helm": 1},
    )
    never_rolled = ("career_title", "birth_month", "downfall", "personal_item", "credits")
    assert [dead[key] for key in never_rolled] == [None] * 5
    assert play.reports[-1].mood == "fatal"


@pytest.mark.parametrize("total", [4, 5, 6])
def test_4_to_6_asks_for_a_loss_before_any_d3_is_rolled(total):
    play = career().do("serve", dice=(*two_dice(total), 3))
    assert play.offered == ["strength", "agility", "lose_life"]
    assert play.draft.values["age"] == 18


@pytest.mark.parametrize(("total", "luck"), [(7, 9), (8, 9), (9, 9), (10, 10), (11, 10), (12, 10)])
def test_7_to_9_costs_1_luck_and_more_costs_nothing(total, luck):
    draft = career().do("serve", dice=(*two_dice(total), 3)).draft
    assert (
        draft.scores["max_luck"],
        draft.values["age"],
        ranks_of(draft),
        draft.skills["Gunnery"],
    ) == (luck, 23, 2, 1)


@pytest.mark.parametrize(("loss", "left"), [("strength", (0, 1)), ("agility", (1, 0))])
def test_an_injury_can_cost_a_rank(loss, left):
    draft = career().do("serve", dice=(*INJURY, 3)).do("lose_rank", loss).draft
    assert (
        draft.scores["strength"],
        draft.scores["agility"],
        draft.scores["max_luck"],
        draft.values["age"],
    ) == (*left, 10, 23)


@pytest.mark.parametrize(("face", "lost"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_an_injury_can_cost_half_a_d6_of_luck(face, lost):
    play = career().do("serve", dice=(*INJURY, 3)).do("lose_life", dice=[face])
    assert (play.draft.scores["max_luck"], ranks_of(play.draft)) == (10 - lost, 2)


def test_a_characteristic_at_0_is_not_offered():
    assert career(ranks=(2, 7)).do("serve", dice=(*INJURY, 3)).offered == ["agility", "lose_life"]


def test_with_both_at_0_luck_is_rolled_without_asking():
    draft = career(ranks=(2, 2)).do("serve", dice=(*INJURY, 3, 6)).draft
    assert (draft.step, draft.scores["max_luck"]) == ("career", 7)


@pytest.mark.parametrize(("luck", "dice"), [(1, (*CLOSE_CALL, 3)), (2, (*INJURY, 3, 6))])
def test_running_out_of_luck_kills_after_the_skill_roll_and_before_ageing(luck, dice):
    dead = career(ranks=(2, 2)).set(max_luck=luck).do("serve", dice=dice).character
    assert (dead.alive, dead.scores["max_luck"], dead.values["age"], dead.skills["Gunnery"]) == (
        False,
        0,
        18,
        1,
    )


def test_a_6_raises_career_rank_and_lets_the_player_pick():
    play = career().do("serve", dice=(*SAFE, 6))
    assert play.offered == GROUPS["Spacer"]
    draft = play.do("promotion", "Computer").draft
    assert (draft.scores["career_rank"], draft.skills["Computer"], draft.scores["terms"]) == (
        1,
        1,
        1,
    )


def test_a_picked_weapon_is_gained_as_if_rolled():
    play = career("Soldier", "Weapon (Carbine)").do("serve", dice=(*SAFE, 6))
    assert play.do("promotion", "Weapon (Carbine)").offered == ["Weapon (Carbine)", "Weapon"]


def test_a_weapon_not_yet_held_is_gained_even_by_someone_with_another():
    draft = career("Drifter", "Weapon (Pistol)").do("serve", dice=(*SAFE, 2)).draft
    assert draft.skills == {"Weapon (Pistol)": 1, "Weapon (Unarmed)": 1}


def test_a_weapon_gained_again_can_raise_any_weapon_held():
    play = career("Drifter", "Weapon (Pistol)").do("serve", dice=(*SAFE, 2))
    play.do("serve", dice=(*SAFE, 1)).do("category", "Weapon (Unarmed)")
    assert play.draft.skills == {"Weapon (Pistol)": 1, "Weapon (Unarmed)": 2}


def test_a_new_weapon_is_rolled_again_while_it_is_held():
    play = career("Soldier", "Weapon (Carbine)").do("serve", dice=(*SAFE, 1))
    play.do("category", "Weapon", dice=(5, 5, 6))
    assert play.draft.skills == {"Weapon (Carbine)": 1, "Weapon (Long Rifle)": 1}
    assert play.reports[-1].lines[-1].roll.rejected == (5, 5)


def test_a_new_weapon_is_not_offered_with_all_six_held():
    everything = {f"Weapon ({category})": 1 for category in WEAPONS}
    play = career().set(skills=everything).do("serve", dice=(*SAFE, 2))
    assert play.offered == list(everything)


@pytest.mark.parametrize("face", range(1, 7))
def test_an_entry_with_no_category_rolls_on_the_weapon_table(face):
    scouts = parse_groups("Scout: Drive, weapon, Medic, Helm, Survival")
    play = career("Scout", "Drive", library=scouts).do("serve", dice=(*SAFE, 2, face))
    assert play.draft.skills == {"Drive": 1, f"Weapon ({WEAPONS[face - 1]})": 1}


def test_a_group_can_be_switched_once_after_the_first_term_with_no_free_skill():
    play = career()
    assert "switch" not in play.offered
    play.do("serve", dice=(*SAFE, 1)).do("switch")
    assert play.offered == ["Soldier", "Merchant", "Drifter", "stay"]
    assert play.do("group", "Merchant").draft.skills == {"Helm": 2}
    play.do("serve", dice=(*SAFE, 1))
    assert play.draft.skills == {"Helm": 2, "Business": 1}
    assert "switch" not in play.offered
    assert "such as Smuggler" in play.do("end", dice=PAST).shown


@pytest.mark.parametrize(("luck", "dice"), [(10, (1, 1)), (1, (*CLOSE_CALL, 1))])
def test_house_rule_ends_the_career_instead_and_the_term_gives_nothing(luck, dice):
    play = career(survive_creation=True).set(max_luck=luck)
    assert "ends your career" in play.shown
    draft = play.do("serve", dice=dice + PAST).draft
    assert (draft.alive, draft.step, draft.values["age"]) == (True, "identity", 18)
    assert (draft.skills, draft.scores["max_luck"]) == ({"Helm": 1}, luck)


def test_a_spared_term_takes_back_its_promotion():
    play = career(survive_creation=True).set(max_luck=1).do("serve", dice=(*CLOSE_CALL, 6, *PAST))
    draft = play.draft
    assert (draft.scores["career_rank"], draft.skills) == (0, {"Helm": 1})


@pytest.mark.parametrize("tens", range(1, 7))
@pytest.mark.parametrize("units", range(1, 7))
def test_the_three_d66_tables(tens, units):
    play = career().do("end", dice=(tens, units) * 3)
    row = (tens - 1) * 2 + (units > 3)
    sign, trait = SIGNS.split(",")[row].rsplit(" ", 1)
    assert play.draft.texts["birth_month"].startswith(f"Month {row + 1},")
    assert f"the {sign} ({trait.lower()})" in play.reports[-1].lines[0].text
    assert play.draft.texts["downfall"] == DOWNFALLS.split()[row]
    assert ITEMS[tens - 1].split()[units - 1] in play.draft.texts["personal_item"]


@pytest.mark.parametrize(("terms", "dice"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_credits_are_a_d6_for_each_full_decade(terms, dice):
    assert finish(career().set(terms=terms), credit_dice=[4] * dice).trackers["credits"] == 4 * dice


@pytest.mark.parametrize(
    ("skill", "gear"),
    [
        ("Weapon (Unarmed)", []),
        ("Weapon (Armed Melee)", ["Melee weapon"]),
        ("Weapon (Pistol)", ["Pistol"]),
        ("Weapon (Scattergun)", ["Scattergun"]),
        ("Weapon (Carbine)", ["Carbine"]),
        ("Weapon (Long Rifle)", ["Long rifle"]),
        ("Medic", ["Medical kit"]),
        ("Computer", ["Portable computer console"]),
        ("Engineer", ["Portable toolkit"]),
        ("Gambling", ["Deck of playing cards and dice"]),
        ("Helm", []),
    ],
)
def test_gear_comes_from_skills(skill, gear):
    assert finish(career().set(skills={skill: 3})).lists["gear"] == gear


def test_sign_off_can_send_back_the_name_but_never_rerolls_credits():
    play = career(gm_signs_off=True).do("end", dice=PAST)
    play.do("answer", name="Vale", career_title="Pilot", detail="Tall", dice=[5])
    assert play.do("answer", goal="Get rich").prompt.for_gm
    assert "Taken" in play.do("send_back", note="Taken").shown
    play.do("answer", name="Voss", career_title="Pilot", detail="Tall").do("answer", goal="Hide")
    character = play.do("approve").character
    assert (character.name, character.trackers["credits"], character.texts["goal"]) == (
        "Voss",
        5,
        "Hide",
    )


def test_a_skill_spelled_two_ways_by_two_groups_is_one_skill():
    groups = parse_groups("A: Zen, b, c, d, e\nB: ZEN, f, g, h, i")
    play = career("A", "Zen", library=groups).do("serve", dice=(*SAFE, 1))
    play.do("switch").do("group", "B").do("serve", dice=(*SAFE, 1))
    assert finish(play, credit_dice=(1, 1)).skills == {"Zen": 3}


def test_a_choice_with_one_outcome_is_not_asked():
    play = Play("night-tripper", library=parse_groups("Monk: Zen, zen, ZEN, Zen, Zen"))
    play.do("roll", dice=(1, 1, 1, 1)).do("group", "Monk").do("serve", dice=(*SAFE, 6))
    assert (play.draft.step, play.draft.skills) == ("career", {"Zen": 2})


@pytest.mark.parametrize(
    "pasted",
    [
        "Scout: Drive, pistol, Medic, Weapon, Survival",
        "Scout, drive, Weapon (Pistol), MEDIC, weapon, Survival",
        "Scout; Drive; weapon: pistol; Medic; Weapon; Survival",
        "\ufeffScout:\r\n- Drive\r\n- Weapon(pistol)\r\n- Medic\r\n- Weapon\r\n- Survival\r\n",
        "Scout\nDrive\nPistol\nMedic\nWeapon\nSurvival",
    ],
)
def test_a_group_can_be_pasted_in_any_form(pasted):
    (group,) = parse_groups(pasted)
    assert (group.name, group.note) == ("Scout", "Drive, Weapon (Pistol), Medic, Weapon, Survival")


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("A: b, c, d, e\nF: g, h, i, j, k, l", "“A” has 4"),
        ("A: Weapon (Laser), c, d, e, f", "no weapon category"),
        ("A: Strength, c, d, e, f", "Everyone already has Strength"),
    ],
)
def test_a_faulty_group_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        parse_groups(pasted)

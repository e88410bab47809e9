"""What a concept leads to in the d100 game."""

from rules.suggestions import Precedent
from tests.rules.creation.driver import Play


def card_for(concept, **options):
    return Play("d100", "point-buy", **options).do("answer", name="M", concept=concept)


def skill_notes(play):
    return dict(next(s for s in play.prompt.sections if s.title == "Skills").facts)


def test_the_card_says_which_words_led_to_each_skill():
    play = card_for("goblin chef. steals ingredients. will bite")
    assert "“chef”" in skill_notes(play)["Cooking"]
    assert "“steals”" in skill_notes(play)["Sleight of Hand"]
    assert "Nothing matched" not in play.shown


def test_the_card_says_plainly_when_nothing_matched():
    play = card_for("Xyzzy plugh")
    assert "Nothing matched" in play.shown
    assert not any("from “" in note or "goes with" in note for note in skill_notes(play).values())
    assert "Nothing matched" not in play.do("type", names="A, B, C, D").shown


def test_a_grant_is_a_precedent_for_the_next_concept_like_it():
    granted = ("Law", "Mining", "Fishing", "Archery")
    first = card_for("Xyzzy plugh").do("pick", *granted).do("keep")
    precedents = [precedent for _, precedent in first.turn.granted]
    assert precedents == [Precedent("Xyzzy plugh", granted)]
    second = card_for("xyzzy plugh", precedents=precedents)
    assert set(second.on_screen) == set(granted)
    assert "Nothing matched" not in second.shown


def test_techniques_and_equipment_follow_the_concept():
    play = card_for("A wizard with a katana").do("keep").do("keep").do("keep")
    assert "Spark" in play.on_screen
    assert {"Katana", "Book of workings"} <= set(play.draft.lists["equipment"])
    assert "Katana" in play.do("keep").shown

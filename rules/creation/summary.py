"""The few lines under each step that say what a character has so far."""

from rules.characters.sheets import score_text, skill_facts
from rules.creation.draft import Draft
from rules.games.fields import in_a_sentence
from rules.sheet import Fact, Section


def so_far(draft: Draft, skills_unscored: bool, recap: str) -> list[Section]:
    game, values = draft.game, draft.values
    known = [score for score in game.scores.values() if score.id in draft.scores]
    facts = [
        Fact(game.short_name(score), score_text(score, values))
        for score in known
        if score.settings.show or score.id in game.tracker_with_max
    ]
    # Until something has been rolled or chosen, every character is the same.
    if all(draft.scores[score.id] == score.start for score in known) and len(known) < len(
        game.scores
    ):
        facts = []
    sets = [scores.name for scores in game.score_sets.values() if scores.names]
    heading = sets[0] if len(sets) == 1 else "Stats"
    skills = skill_facts(draft) if recap == "all" else []
    if skills_unscored:
        skills = [Fact(name, "") for name, _ in skills]
    return [
        Section(_title(draft) or heading, facts, compact=True),
        Section(f"From your {in_a_sentence(heading)}", _derived(draft) if facts else [], True),
        Section(game.skills.name, skills, compact=True),
    ]


def _title(draft: Draft) -> str:
    career = draft.game.career
    return career.describe(draft) if career and draft.career else ""


def _derived(draft: Draft) -> list[Fact]:
    values = draft.values
    return [
        Fact(derived.name, str(derived.value(values)))
        for derived, needed in draft.game.follows_from_scores
        if needed <= draft.scores.keys()
    ]

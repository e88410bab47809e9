"""One term: the roll, the skill, the loss, and more years if you live.

Each function returns True if the career is over.
"""

from rules.characters import skills
from rules.creation import effects
from rules.creation.draft import Draft, Move, Phase, Progress, Term
from rules.creation.steps.career import odds
from rules.creation.steps.career.settings import TERMS, CareerSettings
from rules.dice import parse
from rules.history.events import Detail, Event
from rules.parsing.text import fold


class Service:
    """A career in progress, for the length of one move."""

    def __init__(self, career: CareerSettings, draft: Draft, move: Move) -> None:
        assert draft.career is not None
        self.career, self.draft, self.move = career, draft, move
        self.progress: Progress = draft.career

    @property
    def term(self) -> Term:
        assert self.progress.term is not None
        return self.progress.term

    def serve_term(self) -> bool:
        draft, progress = self.draft, self.progress
        roll = self.career.dice.expression.roll(self.move, draft.values)
        outcome = self.career.outcome_of(roll.total)
        progress.term = Term(
            total=roll.total,
            details=[Detail("term_roll", after=outcome.name, roll=roll)],
            skills_before=draft.skills,
            scores_before=draft.scores,
        )
        if progress.group not in progress.groups_served:
            progress.groups_served.append(progress.group)
        if outcome.dies:
            epitaphs = {fold(group.name): group.epitaph for group in self.career.groups}
            return self._die(epitaphs.get(fold(progress.group)) or self.career.epitaph)
        return self._roll_for_skill()

    def _roll_for_skill(self) -> bool:
        entries, promotion = self.progress.entries, self.career.promotion
        roll = parse(f"1d{len(entries) + bool(promotion)}").roll(self.move, {})
        if promotion is None or roll.total <= len(entries):
            entry = entries[roll.total - 1]
            self.term.details.append(Detail("skill_roll", after=entry, roll=roll))
            return self.gain_entry(entry)
        raised = effects.add_number(self.draft, self.draft.game.score(promotion), 1)
        self.term.details.append(Detail("promotion", raised.subject, after=raised.after, roll=roll))
        if len(set(entries)) == 1:
            return self.gain_entry(entries[0])
        return self._ask("promotion")

    def gain_entry(self, entry: str) -> bool:
        """A category already held, or any category when one is held, calls for a choice."""
        family, held = skills.family_of(self.draft.game, entry), self.draft.skills
        holds_one = family and any(name in held for name in family.learnable_names)
        if (
            family
            and holds_one
            and family.categories[1:]
            and (entry in held or entry == family.name)
        ):
            self.term.skill = family.name
            return self._ask("category")
        return self.gain_skill(entry)

    def _ask(self, phase: Phase) -> bool:
        """Nobody is asked to choose a skill in a term that has already killed them."""
        if odds.is_doomed(self.career, self.career.outcome_of(self.term.total), self.draft):
            return self._suffer_loss()
        self.progress.phase = phase
        return False

    def learn(self, entry: str) -> Detail:
        if gain := self.career.gain_in(entry, self.draft.game):
            return effects.add_number(self.draft, *gain)
        return skills.learn(self.draft, entry, self.move)

    def gain_skill(self, skill: str) -> bool:
        self.term.details.append(self.learn(skill))
        return self._suffer_loss()

    def _suffer_loss(self) -> bool:
        outcome = self.career.outcome_of(self.term.total)
        ranks = list(self.career.spare_ranks(self.draft)) if outcome.or_rank else []
        if not ranks:
            return self.lose_life()
        if len(ranks) == 1 and not outcome.lose:
            return self.lose_rank(ranks[0])
        self.progress.phase = "loss"
        return False

    def lose_rank(self, score_id: str) -> bool:
        self.term.details.append(
            effects.add_number(self.draft, self.draft.game.score(score_id), -1)
        )
        return self._survive()

    def lose_life(self) -> bool:
        career, draft = self.career, self.draft
        outcome, life = career.outcome_of(self.term.total), career.life_score(draft.game)
        if outcome.lose is None or life is None:
            return self._survive()
        lost, roll = effects.rolled(outcome.lose.expression, draft, self.move)
        if roll:
            self.term.details.append(
                Detail("loss_roll", life.id, after=outcome.lose_note, roll=roll)
            )
        left = career.life_left(draft)
        is_fatal = odds.is_fatal(lost, left)
        if lost > 0 and not (is_fatal and career.is_spared(draft)):
            self.term.details.append(effects.set_number(draft, life, max(left - lost, 0)))
        if not is_fatal:
            return self._survive()
        return self._die(career.worn_out or f"Your {career.life_name(draft.game)} ran out")

    def _survive(self) -> bool:
        outcome = self.career.outcome_of(self.term.total)
        if effects.has_effects(outcome):
            self.term.details += effects.apply(outcome, self.draft, self.move)[1]
        self.draft.scores[TERMS] += 1
        cost = "injured" if outcome.or_rank else "worn" if outcome.lose else "unscathed"
        self._close(cost, self.draft.scores[TERMS])
        return self.draft.scores[TERMS] >= self.career.most_terms

    def _die(self, cause: str) -> bool:
        draft, term = self.draft, self.term
        if self.career.is_spared(draft):
            draft.skills, draft.scores = term.skills_before, term.scores_before
            self._close("spared", draft.scores[TERMS] + 1)
        else:
            draft.alive, draft.died_in_creation = False, True
            term.details.append(Detail("epitaph", after=cause))
            self._close("killed", draft.scores[TERMS] + 1)
        return True

    def _close(self, outcome: str, number: int) -> None:
        age = self.career.age_of(self.draft)
        numbers = {"term": number} | ({} if age is None else {"age": age})
        self.move.events.append(
            Event("term", self.progress.group, self.term.details, outcome, numbers)
        )
        self.progress.term, self.progress.phase = None, "between"

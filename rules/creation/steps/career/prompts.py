"""What each moment of a career shows and offers."""

from rules.characters import skills
from rules.creation.draft import Draft, Progress
from rules.creation.steps.career import odds
from rules.creation.steps.career.settings import TERMS, CareerSettings, Outcome
from rules.games.coverage import spoken
from rules.games.fields import in_a_sentence
from rules.games.numbers import clamped
from rules.history.lines import lines_of
from rules.library import Entry, Library
from rules.parsing.text import listed
from rules.prompts import Button, Choice, Control, Option, Prompt, Tone
from rules.sheet import Fact, Section

_GROUPS_DESCRIBED = 8


class Screens:
    def __init__(self, career: CareerSettings, draft: Draft, library: Library) -> None:
        assert draft.career is not None
        self.career, self.draft, self.library, self.game = career, draft, library, draft.game
        self.progress: Progress = draft.career
        self.term_name, self.group_name = career.term_name, career.group_name

    def current(self) -> Prompt:
        match self.progress.phase:
            case "group":
                text = (
                    f"Where does your career begin? Each {self.term_name} there teaches one of "
                    "its skills."
                )
                return self._choose_group(self.group_name.capitalize(), text, step=1)
            case "free_skill":
                text = f"Choose one to start at rank {clamped(1, self.game.skills.range)}."
                text += f" {self.game.check.skill_hint}" if self.game.check else ""
                return Prompt("Free skill", text.strip(), [self._entries("free_skill")])
            case "between":
                return self._between_terms()
            case "switch":
                return self._switch()
            case "promotion":
                face = len(self.progress.entries) + 1
                text = f"A {face}: you are promoted, and you choose this {self.term_name}’s skill."
                return self._mid_term("Promotion", text, [self._entries("promotion")])
            case "category":
                return self._category()
            case "loss":
                return self._loss()

    def _switch(self) -> Prompt:
        stay = Button("stay", f"Stay: {self.progress.group}")
        if not self.other_groups():
            text = f"A GM has taken away every other {self.group_name}."
            return Prompt("Switch group", text, [stay._replace(tone="forward")], step=2)
        left = self.career.switches - self.progress.switches
        text = "You can switch only once" if self.career.switches == 1 else f"Switches left: {left}"
        text += ", and the new group gives no free skill." if self.career.free_skill else "."
        return self._choose_group("Switch group", text, stay, step=2)

    def _mid_term(self, title: str, text: str, controls: list[Control]) -> Prompt:
        assert self.progress.term is not None
        lines = lines_of(self.game, self.progress.term.details)
        return Prompt(title, text, controls, lines=lines, step=2)

    def other_groups(self) -> list[Entry]:
        groups = self.library.offered(self.game.catalogue("groups"))
        key = self.progress.group_key
        return [g for g in groups if (g.key != key if key else g.name != self.progress.group)]

    def _choose_group(self, title: str, text: str, *more: Button, step: int) -> Prompt:
        groups = self.other_groups()
        options = [Option(group.name, group.name, group.note) for group in groups]
        described = [Fact(group.name, group.note) for group in groups[:_GROUPS_DESCRIBED]]
        choice = Choice("group", f"Choose a {self.group_name}", options)
        sections = [Section(f"{self.group_name.capitalize()}s", described)]
        return Prompt(title, text, [choice, *more], sections, step=step)

    def _entries(self, verb: str) -> Choice:
        options = [
            Option(e, f"A random {in_a_sentence(e)}" if skills.with_categories(self.game, e) else e)
            for e in dict.fromkeys(self.progress.entries)
        ]
        return Choice(verb, "Choose a skill", options)

    def _between_terms(self) -> Prompt:
        career, draft = self.career, self.draft
        served, chance = draft.scores[TERMS], odds.death_next_term(career, draft)
        # The forward button turns to the way out once a term is a real gamble.
        must = served < career.fewest_terms
        press_on = must or (served < career.usual_terms and chance * 4 < 1)
        tone: Tone = "forward" if press_on else "refuse" if chance == 1 else "plain"
        controls: list[Control] = [Button("serve", f"Serve {self.term_name} {served + 1}", tone)]
        if not must:
            controls.append(
                Button("end", career.button or "End career", "plain" if press_on else "forward")
            )
        if served and self.progress.switches < career.switches and self.other_groups():
            controls.append(Button("switch", "Switch group"))
        danger = "ends your career" if career.is_spared(draft) else "kills you"
        risk = f"{odds.percent(chance)} ({chance.numerator} in {chance.denominator})"
        facts = [Fact(risk, ""), Fact("", self._what_kills())] if chance else []
        section = Section(f"Chance that {self.term_name} {served + 1} {danger}", facts)
        text = career.says(draft, f"Each {self.term_name} teaches a skill, at a risk.")
        return Prompt(career.title, text, controls, [section], step=2)

    def _what_kills(self) -> str:
        """The rolls that always kill, and why any others now can."""
        career, name = self.career, self.career.life_name(self.game)
        life, has_rank = career.life_left(self.draft), bool(career.spare_ranks(self.draft))
        deadly = [spoken(outcome.roll) for outcome in career.outcomes if outcome.dies]
        causes = [f"a roll of {listed(deadly, 'or')}"] if deadly else []
        causes += [f"{name} reaching 0"] if name else []
        text = f"What does it: {', or '.join(causes)}."
        risky = [o for o in career.outcomes if not o.dies and o.lose and self._may_take(o, life)]
        if forced := [spoken(o.roll) for o in risky if not (o.or_rank and has_rank)]:
            is_worn = any(outcome.or_rank for outcome in risky) and not has_rank
            ranks = listed([self.game.score(rank).name for rank in career.ranks] or ["-"], "or")
            worn = f" and no {ranks} to give up" if is_worn else ""
            text += (
                f" With {life} {name}{worn}, a roll of {listed(forced, 'or')} can take the last "
                "of it."
            )
        if any(outcome.or_rank for outcome in risky) and has_rank:
            ranks = listed([self.game.label(key) for key in career.spare_ranks(self.draft)], "or")
            text += f" These odds count on your giving up {ranks} instead of {name}."
        return text

    def _may_take(self, outcome: Outcome, life: int) -> bool:
        return odds.is_fatal(max(odds.losses(outcome, self.draft)), life)

    def _category(self) -> Prompt:
        assert self.progress.term is not None
        family, held = (
            skills.with_categories(self.game, self.progress.term.skill),
            self.draft.skills,
        )
        assert family is not None
        noun = in_a_sentence(family.name)
        options = [
            Option(name, f"Raise {category.name} to {held[name] + 1}")
            for category, name in zip(family.categories, family.learnable_names, strict=True)
            if name in held
        ]
        text = f"You know every {noun}. Raise any one."
        if len(options) < len(family.categories):
            options.append(Option(family.name, f"Roll a new {noun}"))
            text = (
                f"You are already trained. Raise a {noun} skill that you have, or roll a new one."
            )
        choice = Choice("category", f"Choose a {noun}", options)
        return self._mid_term(f"{family.name} training", text, [choice])

    def _loss(self) -> Prompt:
        assert self.progress.term is not None
        career, draft = self.career, self.draft
        outcome = career.outcome_of(self.progress.term.total)
        controls: list[Control] = [
            Button("lose_rank", f"Lose 1 {self.game.label(key)}", "forward", key)
            for key in career.spare_ranks(draft)
        ]
        text = f"This {self.term_name} leaves its mark. Choose what it costs you."
        if outcome.lose:
            life, name = career.life_left(draft), career.life_name(self.game)
            least, most = min(losses := odds.losses(outcome, draft)), max(losses)
            amount = f"{least}–{most}" if least < most else str(least)
            will_kill, may_kill = odds.is_fatal(least, life), odds.is_fatal(most, life)
            tone: Tone = "refuse" if will_kill else "plain" if may_kill else "forward"
            controls.append(Button("lose_life", f"Lose {amount} {name}", tone))
            if may_kill:
                fate = "end your career" if career.is_spared(draft) else "kill you"
                how = "is certain to" if will_kill else "may"
                text += f"\nCareful: you have {life} {name} left, so losing {amount} {how} {fate}."
        return self._mid_term(outcome.name, text, controls)

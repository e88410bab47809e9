"""What each step of a Night Tripper lifepath shows and offers."""

from collections.abc import Sequence

from rules import limits
from rules.library import Entry, Library
from rules.night_tripper import odds
from rules.night_tripper.draft import Lifepath
from rules.night_tripper.past import suggested_title
from rules.night_tripper.skills import ANY_WEAPON, GROUPS, WEAPON_SKILLS
from rules.night_tripper.tables import TABLES, describe_month
from rules.prompts import SEND_BACK, Button, Choice, Control, Field, Form, Option, Prompt
from rules.sheet import Fact, Section, prose, scores

_GROUPS_DESCRIBED = 8


def prompt(life: Lifepath, library: Library) -> Prompt | None:
    match life.step:
        case "characteristics":
            text = (
                "You are 18, with 10 Luck and a whole career ahead. It may kill you before the "
                "game starts.\nFirst, roll 2d6 each for Strength and Agility."
            )
            roll = Button("roll", "Roll Strength and Agility", "forward")
            return _step(life, 1, "Strength and Agility", text, [roll])
        case "group":
            text = "Where does your career begin? Each term there teaches one of its skills."
            return _choose_group(life, 2, "Skill group", text, library.offered(GROUPS))
        case "free_skill":
            text = "Choose one to start at rank 1. In play, you add a skill’s rank to 2d6."
            return _step(life, 2, "Free skill", text, [_entry_choice(life, "free_skill")])
        case "career":
            return _between_terms(life, library)
        case "switch":
            text = "You can switch only once, and the new group gives no free skill."
            stay = Button("stay", f"Stay: {life.group}")
            return _choose_group(life, 3, "Switch group", text, _other_groups(life, library), stay)
        case "pick_skill":
            text = "A 6: you are promoted, and you choose this term’s skill."
            return _step(life, 3, "Promotion", text, [_entry_choice(life, "pick_skill")])
        case "weapon":
            return _weapon(life)
        case "injury":
            return _injury(life)
        case "identity":
            return _identity(life)
        case "goal":
            text = "What does your character want? A goal gives the GM something to build on."
            goal = Field("goal", "Personal goal", limits.SENTENCE, life.goal, "Clear my name")
            controls: list[Control] = [
                Form("goal", "Set a goal", [goal], "forward"),
                Button("no_goal", "Skip"),
            ]
            return _step(life, 5, "Personal goal", text, controls)
        case "sign_off":
            text = "Approve this character, or send back its name, title, look and goal."
            return _step(
                life, 6, "Sign-off", text, [Button("approve", "Approve", "approve"), SEND_BACK]
            )
        case "done":
            return None


def _step(
    life: Lifepath, number: int, title: str, text: str, controls: Sequence[Control], *more: Section
) -> Prompt:
    return Prompt(
        step=number,
        steps=6 if life.house_rules.gm_signs_off else 5,
        title=title,
        text=text,
        controls=controls,
        sections=[*more, *_so_far(life)],
        lines=life.term.lines if life.term else (),
        for_gm=life.step == "sign_off",
    )


def _so_far(life: Lifepath) -> list[Section]:
    if life.step == "characteristics":
        return []
    numbers = {"Strength": life.strength, "Agility": life.agility, "Luck": life.max_luck}
    if life.group:
        numbers["Career"] = life.career_rank
    title = f"{life.career_title or life.group or 'You'}, aged {life.age}"
    sections = [
        Section(title, scores(numbers), compact=True),
        Section("Skills", scores(life.skills), compact=True),
    ]
    if life.birth_month:
        past = f"{describe_month(life.birth_month)}. Downfall: {life.downfall}."
        sections.append(prose("Past", past, life.personal_item))
    if life.step == "sign_off":
        gear = ", ".join([*life.gear, f"{life.credits} credits"])
        sections += [prose("Look", life.detail), prose("Gear", gear), prose("Goal", life.goal)]
    return sections


def _other_groups(life: Lifepath, library: Library) -> list[Entry]:
    return [group for group in library.offered(GROUPS) if group.name != life.group]


def _choose_group(
    life: Lifepath, number: int, title: str, text: str, groups: list[Entry], *more: Button
) -> Prompt:
    options = [Option(group.name, group.name, group.note) for group in groups]
    described = [Fact(group.name, group.note) for group in groups[:_GROUPS_DESCRIBED]]
    controls: list[Control] = [Choice("group", "Choose a skill group", options), *more]
    return _step(life, number, title, text, controls, Section("Skill groups", described))


def _entry_choice(life: Lifepath, verb: str) -> Choice:
    options = [
        Option(entry, "A random weapon" if entry == ANY_WEAPON else entry)
        for entry in life.distinct_entries
    ]
    return Choice(verb, "Choose a skill", options)


def _between_terms(life: Lifepath, library: Library) -> Prompt:
    chance = odds.death_next_term(life.max_luck, life.ranks)
    danger = "ends your career" if life.house_rules.survive_creation else "kills you"
    risk = f"{odds.percent(chance)} ({chance.numerator} in {chance.denominator})"
    # With more Luck than a d3 can take, the choice on an injury makes no difference yet.
    is_a_choice = life.ranks and life.max_luck <= 3
    proviso = "If you give up Strength or Agility to an injury. " if is_a_choice else ""
    odds_section = Section(
        f"Chance that term {life.terms + 1} {danger}",
        [Fact(risk, ""), Fact("", f"{proviso}/rules has the odds for a whole career.")],
    )
    # The forward button turns to the way out once a term is a real gamble.
    press_on = life.terms < 4 and chance * 4 < 1
    controls: list[Control] = [
        Button("serve", f"Serve term {life.terms + 1}", "forward" if press_on else "plain"),
        Button("end", "End career", "plain" if press_on else "forward"),
    ]
    if life.terms and not life.switched and _other_groups(life, library):
        controls.append(Button("switch", "Switch group"))
    text = "A term takes five years and teaches a skill. It can also cost you Luck, health or life."
    return _step(life, 3, "Career", text, controls, odds_section)


def _weapon(life: Lifepath) -> Prompt:
    options = [
        Option(skill, f"Raise {category} to {life.skills[skill] + 1}")
        for category, skill in zip(TABLES.weapons, WEAPON_SKILLS, strict=True)
        if skill in life.skills
    ]
    text = "You know every weapon. Raise any one."
    if len(options) < len(WEAPON_SKILLS):
        options.append(Option(ANY_WEAPON, "Roll a new weapon"))
        text = "You are already trained. Raise a weapon skill that you have, or roll a new one."
    return _step(life, 3, "Weapon training", text, [Choice("weapon", "Choose a weapon", options)])


def _injury(life: Lifepath) -> Prompt:
    options = [
        Option(name.lower(), f"Lose 1 {name}")
        for name, rank in (("Strength", life.strength), ("Agility", life.agility))
        if rank
    ]
    options.append(Option("luck", "Lose 1–3 Luck"))
    text = "This term leaves its mark. Choose what it costs you."
    if life.max_luck <= 3:
        fate = "end your career" if life.house_rules.survive_creation else "kill you"
        text += f"\nCareful: losing your last {life.max_luck} Luck would {fate}."
    return _step(life, 3, "Injury", text, [Choice("injury", "Choose a loss", options)])


def _identity(life: Lifepath) -> Prompt:
    title = life.career_title or suggested_title(life)
    fields = [
        Field("name", "Name", limits.NAME, life.name),
        Field(
            "career_title", "Career title", limits.LABEL, title, "What you were, before all this"
        ),
        Field("detail", "A strong visual detail", limits.SENTENCE, life.detail, "Silver teeth"),
    ]
    text = f"Who was this person? Give them a name, a look and a career title, such as {title}."
    form = Form("identity", "Name your character", fields, "forward")
    return _step(life, 4, "Name and title", text, [form], prose("The GM’s note", life.gm_note))

"""What each step of making a d100 character shows and offers."""

from collections.abc import Sequence

from rules import limits
from rules.character import gear_field
from rules.d100.draft import ORDER, Build
from rules.d100.shelves import SKILLS, TECHNIQUES
from rules.d100.tables import HIGHEST, LOWEST, TABLES, derived_values
from rules.library import Library, Shelf
from rules.prompts import SEND_BACK, Button, Control, Field, Form, Menu, Option, Prompt
from rules.sheet import Fact, Section, prose, scores

_ARRANGEMENTS = [
    Option("skills", "Suit my skills", "Best rolls on the stats behind your skills"),
    Option("CON+STR", "Tough", "Best rolls on CON and STR"),
    Option("DEX+SPD", "Nimble", "Best rolls on DEX and SPD"),
    Option("WIL+INT", "Technique user", "Best rolls on WIL and INT"),
    Option("CHA+WIL", "Talker", "Best rolls on CHA and WIL"),
]


def prompt(build: Build, library: Library) -> Prompt | None:
    match build.step:
        case "concept":
            fields = [
                Field("name", "Name", limits.NAME, build.name),
                Field("concept", "Concept", limits.SENTENCE, build.concept, TABLES.concepts[2]),
            ]
            text = "Who is your character? Say it in a line, and a GM gives you four skills to fit."
            form = Form("concept", "Name and concept", fields, "forward")
            return _step(build, "Concept", text, [form])
        case "grant_skills":
            grant = Button("grant", "Grant these skills", "approve")
            named, controls = _pick(SKILLS, "skills", build.skill_names, grant, library)
            text = "These skills are suggested by the concept. Grant them, or change any first."
            return _step(build, "Grant four skills", text, [*controls, SEND_BACK], named)
        case "roll_skills":
            text = "Roll 1d100 for each skill; higher is better. Anything under 50 is rolled again."
            roll = Button("roll_skills", "Roll skills", "forward")
            return _step(
                build, "Skill rolls", text, [roll], prose("Skills", ", ".join(build.skill_names))
            )
        case "roll_stats":
            low = "counts as 50" if build.house_rules.low_stat_counts_as_50 else "is rolled again"
            text = f"Roll 1d100 eight times and drop the lowest. Anything under 50 {low}."
            return _step(build, "Stat rolls", text, [Button("roll_stats", "Roll stats", "forward")])
        case "assign_stats":
            return _assign(build)
        case "buy_stats" | "buy_skills":
            return _buy(build)
        case "techniques":
            propose = Button("propose", "Send to the GM", "forward")
            named, controls = _pick(TECHNIQUES, "techniques", build.techniques, propose, library)
            text = (
                "Techniques are your special moves, paid for with tech points. Take these three, "
                "pick others, or make up your own."
            )
            return _step(build, "Techniques", text, controls, named)
        case "approval":
            approve = Button("approve", "Approve", "approve")
            named, controls = _pick(TECHNIQUES, "techniques", build.techniques, approve, library)
            equip = Form(
                "equip", "Equipment", [gear_field("equipment", "Equipment", build.equipment)]
            )
            text = "Approve these techniques and this equipment, or change either first."
            equipment = prose("Equipment", *build.equipment or ["None"])
            controls = [*controls, equip, SEND_BACK]
            return _step(build, "Techniques and equipment", text, controls, named, equipment)
        case "done":
            return None


def _step(
    build: Build, title: str, text: str, controls: Sequence[Control], *more: Section
) -> Prompt:
    order = ORDER[build.method]
    is_numbers = build.step in ("assign_stats", "buy_stats", "buy_skills")
    concept = prose("Concept", "" if is_numbers else build.concept)
    numbers = [Section("Skills", scores(build.skills), compact=True)]
    if build.stats:
        stats = [
            Section("Stats", scores(build.stats), compact=True),
            Section("From your stats", scores(derived_values(build.stats)), compact=True),
        ]
        numbers = numbers + stats if build.step == "buy_skills" else stats + numbers
    return Prompt(
        step=order.index(build.step) + 1,
        steps=len(order) - 1,
        title=title,
        text=text,
        controls=controls,
        sections=[prose("The GM’s note", build.gm_note), concept, *more, *numbers],
        for_gm=build.step in ("grant_skills", "approval"),
    )


def _pick(
    shelf: Shelf, noun: str, names: list[str], forward: Button, library: Library
) -> tuple[Section, list[Control]]:
    """Show some names from a shelf, with the controls to swap or invent them."""
    notes = {entry.name: entry.note for entry in library.offered(shelf)}
    options = [
        Option(name, name, note) for name, note in (dict.fromkeys(names, "") | notes).items()
    ]
    if missing := shelf.fewest - len(names):
        forward = Button(f"fill_{noun}", f"Suggest {missing} more", "forward")
    label = f"{shelf.fewest} {noun}, one a line"
    typed = Field("names", label, limits.SENTENCE, "\n".join(names), lines=True)
    controls: list[Control] = [
        Menu(f"pick_{noun}", f"Pick {shelf.fewest} {noun}", options, names, 0, shelf.fewest),
        forward,
        Form(f"type_{noun}", f"Type {noun}", [typed]),
    ]
    return Section(noun.title(), [Fact(name, notes.get(name, "")) for name in names]), controls


def _score_options(build: Build) -> list[Option]:
    notes = {code: f"{stat.name}: {stat.controls}" for code, stat in TABLES.stats.items()}
    return [Option(n, f"{n} {value}", notes.get(n, "")) for n, value in build.scores.items()]


def _type_numbers(build: Build) -> Form:
    current = ", ".join(f"{name} {value}" for name, value in build.scores.items())
    hint = "All of them in order, or by name"
    numbers = Field("numbers", "Your numbers", limits.SENTENCE, current, hint)
    return Form("type_numbers", "Type numbers", [numbers])


def _assign(build: Build) -> Prompt:
    controls: list[Control] = [
        Menu("arrange", "Use a ready arrangement", _ARRANGEMENTS),
        Menu("swap", "Swap two stats", _score_options(build), fewest=2, most=2),
        Button("keep", "Keep these stats", "forward"),
        _type_numbers(build),
    ]
    text = "Your seven rolls are all placed. Keep them like this, or move them around."
    return _step(build, "Assign stats", text, controls)


def _buy(build: Build) -> Prompt:
    noun = "stats" if build.step == "buy_stats" else "skills"
    left, score = build.points_left, build.scores[build.adjusting]
    can_lower, can_raise = score > LOWEST, score < HIGHEST and left > 0
    controls: list[Control] = [
        Button("spend_rest", f"Spread the last {left}", "forward")
        if left
        else Button("keep", f"Keep these {noun}", "forward"),
        Button("even", "Even"),
        Button("specialist", "Specialist"),
        _type_numbers(build),
        Menu("adjusting", "Choose what to adjust", _score_options(build), [build.adjusting]),
        *(
            Button("nudge", f"{by:+}", value=str(by), enabled=can_raise if by > 0 else can_lower)
            for by in (-10, -5, 5, 10)
        ),
    ]
    points = prose(
        f"Points left: {left}", f"Of {build.budget}. Each score is {LOWEST} to {HIGHEST}."
    )
    text = "Keep this spread, try another, or lower one score to raise another."
    return _step(build, f"Buy {noun}", text, controls, points)

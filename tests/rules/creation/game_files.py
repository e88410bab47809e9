"""Game files of every shape, for hypothesis. Most are sound, and the checker refuses the rest."""

import json

from hypothesis import strategies as st

STATS = ["STR", "DEX", "WIL"]
SKILLS = ["Climb", "Search and Rescue", "Zero-G 2", "Lore", "Stealth", "Cooking"]
SPELLS = ["Ward", "Spark", "Hex", "Mend", "Fog"]
GEAR = ["Rope, 50 ft", "Lamp", "Pan", "Lute"]
# A table leads only to those after it.
TABLES = ["origins", "trinkets", "omens"]

game_files = st.randoms(use_true_random=True).map(lambda random: _toml(Author(random).game()))


def _toml(game):
    lines = [f"{key} = {_value(value)}" for key, value in game.items() if key != "steps"]
    return "\n".join([*lines, "steps = [", *(f"  {_value(step)}," for step in game["steps"]), "]"])


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_value(v)}' for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Author:
    def __init__(self, random):
        self.random = random

    def one(self, *choices):
        return self.random.choice(choices)

    def few(self, choices, fewest=1, most=3):
        return self.random.sample(choices, self.random.randint(fewest, min(most, len(choices))))

    def maybe(self, chance=0.3, **settings):
        return {key: value for key, value in settings.items() if self.random.random() < chance}

    def game(self):
        self.low, self.high = self.one((3, 18), (0, 20), (-3, 18))
        self.ranks = self.one((1, 1), (1, 5), (0, 9), (20, 60))
        kinds = [self.ask, self.table, self.pick, self.pick, self.give, self.approve, self.scoring]
        steps = [self.one(*kinds)() | self.wording() | self.condition() for _ in range(8)]
        steps = self.few(steps, 2, 8)
        if self.one(True, False):
            steps.insert(self.random.randint(0, len(steps)), self.career() | self.condition())
        first = self.few([self.ask(), self.chosen_origin(), self.give()], 0, 3)
        return {
            "id": "generated",
            "title": "Generated",
            "methods": {"usual": {}, "other": {}},
            **self.numbers(),
            **self.words(),
            "tables": {key: self.table_of(TABLES[n + 1 :]) for n, key in enumerate(TABLES)},
            "check": self.one(
                {"kind": "roll-under", "dice": "1d20"},
                {"kind": "roll-over", "dice": "2d6", "target": 8},
            ),
            "steps": [*first, *self.stats(), *steps],
        }

    def numbers(self):
        stats = {"names": STATS, "range": [self.low, self.high]}
        arrangements = [{"name": "Quick", "best": "DEX"}]
        return {
            "house_rules": {"gentle": {}, "extra": {"default": 1, "range": [0, 3]}},
            "scores": {
                "stats": stats
                | self.maybe(modifier="score / 2 - 5", priority=["WIL"], arrangements=arrangements),
                "luck": {"range": [0, 9], "start": self.one(0, 1, 3, 6)},
                "rank": {"range": [-2, 9], "start": self.one(-1, 0)} | self.maybe(show=False),
            },
            "derived": {"guard": "DEX + extra"},
            "trackers": {
                "HP": {"max": self.one("STR", "4 + rank")} | self.maybe(dead_at=0, retires=True),
                "coins": self.maybe(start=5),
            },
        }

    def words(self):
        skills = [{"name": name} | self.maybe(stat="DEX", item="Kit") for name in SKILLS]
        blade = {"name": "Blade", "categories": self.one(["Knife", "Sword"], ["Knife"])}
        spells = SPELLS + self.one([], [f"Spell {number}" for number in range(30)])
        return {
            "texts": {
                "concept": self.maybe(examples=["A cook who hates stealth"]),
                "origin": self.maybe(short=True, fixed=True) | self.maybe(0.1, required=True),
            },
            "lists": {
                "gear": {"free": True, "entries": GEAR} | self.limits(3),
                "spells": {"entries": spells} | self.limits(3),
            },
            "skills": {"range": list(self.ranks), "entries": [*skills, blade]} | self.limits(4),
        }

    def limits(self, most):
        return self.maybe(most=most) | self.maybe(0.05, fewest=self.one(1, 2))

    def condition(self):
        return self.maybe(0.08, when="gentle", unless="gentle", methods=self.one("usual", "other"))

    def wording(self):
        return self.maybe(
            0.15,
            title=self.one("Next", "T" * 40),
            text="You are {name}, with {luck:point}.",
            button="B" * 40,
            done=self.one("{concept}", "With {luck} luck"),
            quiet=True,
        )

    def effects(self, leads_to=TABLES, numbers=(*STATS, "luck", "rank", "coins", "Lore")):
        amount = self.one(1, -2, "1d4", "extra", "luck / 2")
        return self.maybe(
            0.2,
            add={self.one(*numbers): amount},
            set={self.one(*numbers): self.one(0, 4, "1d6")},
            skills=self.few([*SKILLS, "Blade", "knife", "Juggling", "JUGGLING"]),
            items=self.few([*GEAR, "{1d6:arrow}", "{name}’s hat"]),
            lists={"spells": self.few([*SPELLS, "ward"])},
            offers=self.few([*SKILLS, *SPELLS, "Blade", "STR"], 1, 6),
            then=self.few(leads_to, 0, 2),
        )

    def table_of(self, leads_to):
        count = self.one(1, 2, 3, 6, 12, 30)
        texts = ["Smith", "Thief", "{2d6:goat}", "Two\nlines", "Ward", "ward"]
        rows = [{"text": self.one(*texts)} | self.effects(leads_to) for _ in range(count)]
        table = {"rows": rows} | self.maybe(0.5, into=self.one("origin", "name", "gear", "spells"))
        if count == 2:
            rows[0]["roll"], rows[1]["roll"] = "6 or less", "7+"
            return table | {"dice": self.one("2d6", "2d6 + luck")}
        if count == 6:
            rows[0] |= self.maybe(when="gentle")
        return table | (self.maybe(dice="d66") if count == 12 else {})

    def chosen_origin(self):
        rows = [{"text": "Elf", "add": {"DEX": 2}}, {"text": "Imp", "add": {"luck": 3}}]
        return {"kind": "table", "title": "Kin", "choose": "pick", "rows": rows}

    def stats(self):
        usual, other = ({"into": "stats"} | self.one(self.roll, self.buy)() for _ in range(2))
        return [usual | {"methods": "usual"}, other | {"methods": "other"}]

    def roll(self):
        source = self.one(
            {"dice": self.one("3d6", "4d6kh3", "3 + luck", "1d6! + 2")} | self.maybe(spare=2),
            {"dice": "2d6", "lookup": {"2-6": 4, "7-9": "9 + extra", "10-12": 15}},
            {"array": self.one([15, 12, 8], [9, 9, 9], [9, 9, 14])},
        )
        place = self.one("in-order", "one-swap", "free")
        return {"kind": "roll"} | source | self.maybe(0.7, place=place) | self.maybe(at_once=True)

    def buy(self):
        return {"kind": "buy"} | self.one(
            {"total": self.one(30, "30 + extra", "20 + luck", 54)},
            {"points": self.one(0, 7, "luck"), "range": [8, 15]},
            {"points": self.one(9, "luck * 3"), "costs": {"7": -2, "8": 0, "10": 2, "14": 7}},
        )

    def scoring(self):
        low, high = self.ranks
        roll, buy = {"kind": "roll"}, {"kind": "buy"}
        place = {"place": self.one("in-order", "one-swap", "free")}
        into = {"into": self.one("stats", "skills", ["STR", "luck"], "coins")}
        return self.one(
            roll | into | place | {"dice": self.one("1d3", "1d3 - 2", "luck"), "add": True},
            roll | place | {"into": "skills", "array": [high, low, low]},
            roll | {"into": self.one("coins", "rank"), "dice": self.one("1d6", "(STR / 9)d3")},
            buy | into | {"points": self.one(2, "1 + luck / 3"), "range": [0, 3], "add": True},
            buy | {"into": "skills", "points": self.one(3, "WIL")},
        )

    def ask(self):
        fields = self.few(["name", "concept", "origin", "goal", "look"], 1, 5)
        optional = self.few([key for key in fields if key != "name"], 0, 5)
        return {"kind": "ask", "fields": fields, "optional": optional}

    def table(self):
        choose = self.one("roll", "pick", "either")
        named = {"tables": self.few(TABLES, 1, 3 if choose == "roll" else 1)}
        source = self.one(named, self.table_of(TABLES[1:]))
        return {"kind": "table", "choose": choose} | source | self.maybe(at_once=True)

    def pick(self):
        return {
            "kind": "pick",
            "list": self.one("skills", "spells", "gear"),
            "count": self.one(1, 2, 3, "extra", "min(luck, 3)"),
        } | self.maybe(
            by="gm", suggest_from="concept", invent=True, only_offered=True, rank=self.ranks[1]
        )

    def give(self):
        return {"kind": "give"} | self.effects() | self.maybe(by_skill=True, suggest_from="concept")

    def approve(self):
        edit = self.few(["gear", "spells"], 0, 2)
        return {"kind": "approve", "edit": edit} | self.maybe(0.05, send_back="Spells")

    def career(self):
        life, ranks = self.maybe(0.7, life="luck"), self.maybe(0.6, ranks=self.few(["STR", "DEX"]))
        loss = self.maybe(0.7, lose=self.one(1, "1d3", "1d3 - 1", 9, "WIL / 6")) if life else {}
        size, teachable = self.one(1, 2, 5, 12), [*SKILLS, "Blade", "Knife", "Juggling"]
        groups = [
            {"name": f"Guild {n}", "skills": self.random.choices(teachable, k=size)}
            for n in range(self.one(1, 2, 4, 27))
        ]
        outcomes = [
            {"roll": "2-3", "name": "Doom"} | self.maybe(0.6, dies=True),
            {"roll": "4-6", "name": "Hurt"}
            | loss
            | (self.maybe(0.8, or_rank=True) if ranks else {}),
            {"roll": "7-12", "name": "Well"}
            | self.one({}, loss)
            | self.effects(TABLES[2:], ["coins", "WIL"]),
        ]
        return {"kind": "career", "groups": groups, "outcomes": outcomes, **life, **ranks} | (
            self.maybe(
                promotion="rank",
                age="guard",
                free_skill=False,
                switches=self.one(1, 3),
                fewest_terms=2,
                most_terms=self.one(2, 3),
                usual_terms=1,
                spared_by="gentle",
                title_into="origin",
            )
        )

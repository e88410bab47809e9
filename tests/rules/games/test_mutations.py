"""Whatever is done to a file, the result is a game that plays or a refusal."""

import json
import tomllib
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters.imports import beyond_creation
from rules.games import built_in
from rules.games.loading import load, restored
from rules.games.playtest import playtest
from rules.refusal import Refusal
from tests.rules.games.playing import EXAMPLES, as_toml, places_in

TEXTS = [*map(EXAMPLES.get, sorted(EXAMPLES)), built_in.source("night-tripper").decode()]
ODD_VALUES = [0, -1, 1, 10**12, 1.5, True, "", " ", "{", "{name}", "1/0", "d6!", "name", "skills"]
ODD_VALUES += [[], {}, [[]], [{}], [0, 0], "x" * 600, "score", "pick", "either", "free", "gm"]


def mutated(text, random):
    document = tomllib.loads(text)
    for _ in range(random.randint(1, 3)):
        places = list(places_in(document))
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        copied = json.loads(
            json.dumps(random.choice([other[other_key], random.choice(ODD_VALUES)]))
        )
        match random.randrange(5):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[str(other_key)] = holder.pop(key)
            case 2 if isinstance(holder, dict):
                holder[str(other_key)] = copied
            case 1 | 2:
                holder.insert(random.randrange(len(holder)), holder[key])
            case _:
                holder[key] = copied
    return as_toml(document)


def load_and_play(text):
    with suppress(Refusal):
        for figures in playtest(restored(load(text.encode()).document, 1), 2):
            beyond_creation(figures.sample)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_changing_keys_and_values_gives_a_game_or_a_refusal(text, random):
    load_and_play(mutated(text, random))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(TEXTS), st.integers(0, 3500), st.integers(0, 40), st.text(max_size=3))
def test_typing_over_part_of_a_file_gives_a_game_or_a_refusal(text, start, length, typed):
    load_and_play(text[:start] + typed + text[start + length :])

"""For a longer search, set GENERATED_GAMES to the number of files to try."""

import os

from hypothesis import Phase, given, note, reject, settings
from hypothesis import strategies as st

from rules.games.loading import load
from rules.games.mistakes import Mistakes
from rules.games.playtest import playtest
from rules.library import Library
from rules.reference.topics import contents
from tests.rules.creation.game_files import game_files
from tests.rules.creation.wandering import Wanderer, assert_legal


# A file comes from one seed, so there is nothing to shrink.
@settings(max_examples=int(os.environ.get("GENERATED_GAMES", "20")), phases=[Phase.generate])
@given(game_files, st.randoms(use_true_random=True))
def test_any_play_of_any_accepted_file_ends_in_a_legal_character_or_a_death(file, random):
    note(file)
    try:
        game = load(file.encode()).game
        playtest(game, characters=1)
    except Mistakes:
        reject()
    for _ in range(4):
        wanderer = Wanderer(game, random)
        try:
            assert_legal(wanderer.wander())
        finally:
            note("\n".join(map(str, wanderer.log)))
    for make in contents(game, wanderer.draft.house_rules, Library()).values():
        assert make().title

from random import Random

from rules.dice import Dice


class ScriptedDice(Dice):
    """Shows the faces given. After those it fails, unless it has a seed to go on with."""

    def __init__(self, *faces, seed=None):
        super().__init__(Random(seed))
        self.faces = list(faces)
        self.seeded = seed is not None

    def script(self, *faces):
        self.faces += faces

    def face(self, sides):
        if not self.faces:
            assert self.seeded, "a die was rolled that the test did not expect"
            return super().face(sides)
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"scripted {face} for a d{sides}"
        return face

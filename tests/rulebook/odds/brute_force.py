"""Running the real roller over every sequence of faces."""

from collections import Counter
from fractions import Fraction
from random import Random

from rulebook.dice.source import Dice


class _TooLong(Exception):
    pass


class _Odometer(Random):
    """Gives the faces of one path through the dice, and then moves on to the next path."""

    def __init__(self, longest):
        super().__init__()
        self.path, self.at, self.longest = [], 0, longest

    def randrange(self, sides):
        if self.at == len(self.path):
            if self.at == self.longest:
                raise _TooLong
            self.path.append([0, sides])
        self.at += 1
        return self.path[self.at - 1][0]

    def advance(self):
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.at = 0
        return bool(self.path)


def every_way(play, longest=None):
    """The chance of each result of `play(dice)`. Paths of more than `longest` dice are left out."""
    odometer, ways = _Odometer(longest), Counter()
    while True:
        try:
            result = play(Dice(odometer))
        except _TooLong:
            pass
        else:
            whole = 1
            for _, sides in odometer.path:
                whole *= sides
            ways[result, whole] += 1
        if not odometer.advance():
            break
    chances = Counter()
    for (result, whole), count in ways.items():
        chances[result] += Fraction(count, whole)
    return chances

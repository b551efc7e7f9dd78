"""Setting up a rulebook's moves, and plain enumerations to check them against."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from gmrules import load_rulebook
from gmrules.character import Fighter
from gmrules.npcs.stat_lines import read_stat_line
from gmrules.rulebook import moves
from gmscreen.paths import resource

HEAD = 'format = 2\nid = "trial"\ntitle = "Trial"\n'


@cache
def shipped(name):
    return load_rulebook(resource("rulebooks", f"{name}.toml"))


def fighter(game, number, line, **moved):
    """`moved` is how far each track is from its start."""
    tracks = {game.sheets.stored_as(key): amount for key, amount in moved.items()}
    return Fighter(number, read_stat_line(game, line, "X").sheet, tracks)


def declared(game, *fighters, **options):
    return game.declare(fighters[0], fighters[-1], **options), {one.id: one for one in fighters}


def deeds(game, play, fighters):
    """Return the chance of each outcome together with what it takes from each track."""

    def deed(scope):
        outcome = scope.outcome()
        return did(outcome.id, **{f"{who}_{track}": lost for who, track, lost in scope.changes(outcome)})

    return moves.exactly(game.conflict.situation_of(play, fighters), deed)


def did(outcome, **lost):
    return outcome, *sorted((track, amount) for track, amount in lost.items() if amount)


def die(sides):
    return range(1, sides + 1)


def every(rule, *dice):
    """Return the chance of each of a rule's results, by trying every face of every die."""
    counts = Counter(rule(*faces) for faces in product(*dice))
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}

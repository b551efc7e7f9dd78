"""Which way each letter runs, by Unicode's bidirectional algorithm. An odd level is right to left."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from bidi import algorithm
from bidi.mirror import MIRRORED

_FEW = 0.25
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
# Joiners go with the letter before them, and an unassigned code has no class.
_STAND_INS = {"BN": "NSM", "": "L"}


def is_right_to_left(text: str) -> bool:
    """Guess whether text reads right to left, from its first word, its last word and the majority. Unicode's
    first-word rule fails on English that starts with a name, or Hebrew with an English label.
    """
    classes = (map(unicodedata.bidirectional, word) for word in text.split())
    starts = [next((kind for kind in word if kind in ("L", "R", "AL")), "") for word in classes]
    sides = [kind != "L" for kind in starts if kind]
    if not sides:
        return False
    share = sum(sides) / len(sides)
    if sides[0] == sides[-1] and _FEW < share < 1 - _FEW:
        return sides[0]
    return sides[0] if share == 0.5 else share > 0.5


def mirrored(letter: str) -> str:
    return str(MIRRORED.get(letter, letter))


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for place, letter in enumerate(text):
        if letter in _CLOSERS:
            opened.append(place)
        elif opened and letter == _CLOSERS[text[opened[-1]]]:
            yield opened.pop(), place


def _pair_brackets(text: str, letters: list[dict[str, Any]], base: str) -> None:
    """Give both brackets of a pair the same direction. This is rule N0, which python-bidi's steps lack."""

    def sides(span: Sequence[dict[str, Any]]) -> Iterator[str]:
        return (_SIDES[letter["type"]] for letter in span if letter["type"] in _SIDES)

    for start, end in sorted(_bracket_pairs(text)):
        if inside := set(sides(letters[start:end])):
            side = base if base in inside else next(sides(letters[:start][::-1]), base)
            letters[start]["type"] = letters[end]["type"] = side


def levels_of(text: str, right_to_left: bool) -> list[int]:
    """Return each letter's bidi level. `text` must have no line ends, and no embedding or override marks."""
    if not right_to_left and {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    state = algorithm.get_empty_storage()
    state.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    algorithm.get_embedding_levels(text, state)
    for letter in state["chars"]:
        letter["type"] = _STAND_INS.get(letter["type"], letter["type"])
    algorithm.calc_level_runs(state)
    algorithm.resolve_weak_types(state)
    _pair_brackets(text, state["chars"], state["base_dir"])
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    return [letter["level"] for letter in state["chars"]]


def left_to_right_order(levels: Sequence[int]) -> list[int]:
    """Return the indexes of one line's letters in their order on the page, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        stretches = groupby(order, lambda place: levels[place] >= level)  # noqa: B023
        order = [place for turned, own in stretches for place in list(own)[:: -1 if turned else 1]]
    return order

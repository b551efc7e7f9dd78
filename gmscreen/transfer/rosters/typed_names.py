"""Lists of skills, spells and the like, as a player writes them: "sword 2, riding and tracking"."""

import re
from typing import NamedTuple

from gmrules.errors import quoted
from gmrules.game import AnyGame
from gmrules.matching import words_of
from gmrules.names import exactly

_REMARKED = re.compile(r"(.*[^\s\d(:+-])[ :]+(\(.*\)|[-+]?\d{1,3}%?)")
_LONGEST = 200
_MOST_NAMES = 50


class Tidied(NamedTuple):
    text: str
    guesses: list[str]


def field_of(game: AnyGame, typed: str) -> str:
    """Return "race" or "cult" if the words are exactly the name of one, or else ""."""
    named = game.fields.named_content()
    return next(
        (key for key in ("race", "cult") if key in named and exactly(game.content, named[key], typed)), ""
    )


def _is_known(game: AnyGame, field: str, typed: str) -> bool:
    """Return whether the content has a name with these very words, in any order, as in "Troll (dark)"."""
    unsure = game.fields.unsure_name(field, typed)
    return unsure is None or any(set(words_of(typed)) <= set(words_of(name)) for name in unsure.near)


def _is_nearly_known(game: AnyGame, field: str, typed: str) -> bool:
    unsure = game.fields.unsure_name(field, typed)
    return unsure is None or bool(unsure.near)


def _parted(game: AnyGame, field: str, names: list[str]) -> list[str]:
    """Return a list's last name, split in two if it is two names with "and" between them."""
    pair = re.split(r"(?:^| )(?:and|&) ", names[-1])
    if len(pair) != 2 or _is_known(game, field, names[-1]) or len(game.fields.names_in(field, "a, b")) < 2:
        return names[-1:]
    is_list = names[1:] or all(_is_nearly_known(game, field, one) for one in pair)
    return list(filter(None, pair)) if is_list else names[-1:]


def tidied(game: AnyGame, field: str, text: str) -> Tidied:
    """Tidy a typed list, splitting a last "and" and dropping remarks. Known names are left as they are."""
    names, guesses = game.fields.names_in(field, text), []
    if not names or names[_MOST_NAMES:] or max(map(len, names)) > _LONGEST:
        return Tidied(text, [])
    last = _parted(game, field, names)
    text = text.replace(names[-1], ", ".join(last))
    for name in (*names[:-1], *last):
        if (remarked := _REMARKED.fullmatch(name)) and not _is_known(game, field, name):
            text = text.replace(name, remarked[1], 1)
            guesses.append(f"{quoted(remarked[2])}, after {remarked[1]}, was left out.")
    return Tidied(text, guesses)

"""Names that the content doesn't have as they were typed. One is never swapped for another without a word."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmrules.content import Content, Item
from gmrules.matching import fold, matches, words_of

_OFFERED = 4


class NewItem(NamedTuple):
    """One way to take an unknown name as something new."""

    title: str
    item: Item


class UnsureName(NamedTuple):
    """A typed name that the content lacks, with the near matches and new items that it might mean."""

    typed: str
    kinds: tuple[type[Item], ...]
    near: tuple[str, ...]  # the likeliest first
    new: tuple[NewItem, ...]  # the likeliest first

    @property
    def noun(self) -> str:
        return self.kinds[0].noun.split()[-1] if self.kinds[1:] else self.kinds[0].noun


def _stem(word: str) -> str:
    """Return a word's rough stem, so that "ride" matches "riding", and "swim" matches "swimming"."""
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w\w\w)(ing|ery|er|s|e)$", "", word))


def is_same_word(typed: str, name: str) -> bool:
    return list(map(_stem, words_of(typed))) == list(map(_stem, words_of(name)))


def near_matches(typed: str, names: Sequence[str]) -> list[str]:
    """Return names like `typed`: other forms of the word, then names that hold it, then misspellings."""
    from rapidfuzz import fuzz, process

    typed = typed[:100]
    unremarked = typed.partition("(")[0]
    forms = [name for form in (typed, unremarked) for name in names if is_same_word(form, name)]
    holding = matches(typed, names, lambda name: (name,)) if len(typed) > 2 else []
    misspelt = process.extract(
        typed, names, scorer=fuzz.ratio, processor=fold, score_cutoff=75, limit=_OFFERED
    )
    return list(dict.fromkeys((*forms, *holding, *(name for name, _, _ in misspelt))))[:_OFFERED]


def exactly(content: Content, kinds: Iterable[type[Item]], typed: str) -> Item | None:
    items = (item for kind in kinds for item in content.all(kind))
    return next((item for item in items if fold(typed) in map(fold, item.names)), None)

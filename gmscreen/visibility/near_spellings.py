"""Finding the words of names that a word may be a misspelling of, or be made from."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from gmscreen.visibility.word_keys import is_ordinary

_SHORTEST, _LONGEST = 4, 40
_LONG = 8  # letters, from which a name can take two slips
_MADE_FROM = re.compile(
    r"(?:i?an|ish|ite|is[tm]|ic|es[eq]\w*|ling|kin|like|ward|folk|spawn|born|m[ae]n|y|ie)s?"
)


@lru_cache(maxsize=50_000)
def may_be_a_name(key: str) -> bool:
    return _SHORTEST <= len(key) <= _LONGEST and key.isalpha() and not is_ordinary(key)


def _misspelt(key: str, is_capitalised: bool, words: Collection[str]) -> Iterator[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    for word, slips, _ in process.extract(key, words, scorer=OSA.distance, score_cutoff=2, limit=20):
        # Short words are one slip from too many others.
        allowed = 2 if len(word) >= _LONG else 1 if len(word) + is_capitalised > _SHORTEST else 0
        if slips <= allowed:
            yield word


def _inside(key: str, words: Collection[str]) -> Iterator[str]:
    for stop in reversed(range(3, len(key) + 1)):
        if _MADE_FROM.fullmatch(key, stop):  # "Grukkish" drops the vowel of Grukka
            yield from (key[:stop] + vowel for vowel in ("", *"aeiouy") if key[:stop] + vowel in words)
        parts = (key[start:stop] for start in range(stop - _SHORTEST))
        yield from (part for part in parts if part in words and not is_ordinary(part))


def names_near(key: str, is_capitalised: bool, words: Collection[str]) -> list[str]:
    """Return those of `words` that a word is a slip away from, or is made from, the nearest first."""
    return list(dict.fromkeys((*_misspelt(key, is_capitalised, words), *_inside(key, words))))

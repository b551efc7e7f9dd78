"""Counting the syllables of a name as it is spoken."""

import gzip
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from gmrules.dawn_guard.spelling import guess

# Every dictionary word this short is listed, so that "GUN" is known for a word and "SMG" for initials.
SHORT_WORD = 4
_LONGEST_WORD = 200
_UNDER_TWENTY = (2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 3, 1, 2, 2, 2, 2, 3, 2, 2)
_SCALES = ((10**9, 2), (10**6, 2), (1000, 2), (100, 2))
_TWO_LETTER_WORDS = frozenset(("of", "to", "in", "on", "my", "an", "up", "ax", "go", "no", "by"))
_SPOKEN_SIGNS = {"&": 1, "+": 1, "%": 2, "@": 1}
_TOKEN = re.compile(r"\d{1,3}(?:,\d{3})+|\d+|(?<=\d)\.\d+|[^\W\d_]+(?:'[^\W\d_]+)*|[&+%@]")


@cache
def _dictionary() -> dict[str, int]:
    text = gzip.decompress(files(__package__).joinpath("syllables.txt.gz").read_bytes()).decode()
    words: dict[str, int] = {}
    for line in text.splitlines():
        count, *listed = line.split()
        words.update(dict.fromkeys(listed, int(count)))
    return words


@cache
def _heads() -> frozenset[str]:
    """Return every word that `is_head`. The dictionary file lists them all, even those easily guessed."""
    return frozenset(word for word, count in _dictionary().items() if is_head(word, count))


def is_head(word: str, count: int) -> bool:
    """Return whether a word is one syllable ending in a silent e, like "smoke", and may start a compound."""
    return count == 1 and bool(re.fullmatch(r"[a-z]*[aeiouy][a-z]*[^aeiouy]e", word))


def _number(value: int) -> int:
    for scale, own in _SCALES:
        if value >= scale:
            many, rest = divmod(value, scale)
            return _number(many) + own + (_number(rest) if rest else 0)
    if value < 20:
        return _UNDER_TWENTY[value]
    tens, units = divmod(value, 10)
    return (3 if tens == 7 else 2) + (_UNDER_TWENTY[units] if units else 0)


def _digits(digits: str) -> int:
    return sum(_UNDER_TWENTY[int(digit)] for digit in digits)


def _word(token: str, beside_digits: bool) -> int:
    word = token.lower()
    if not word.isascii():
        return max(1, len(re.findall("[аеёиоуыэюяіїє]|[αεηιουω]+|[aeiouyæøœ]+", word)))
    known = _dictionary().get(word)
    capitals = token.removesuffix("s").isupper() or beside_digits
    if len(word) <= 2 and capitals and word not in _TWO_LETTER_WORDS:
        known = None
    if known:
        return known
    if not re.search("[aeiouy]", word) or (capitals and len(word) <= SHORT_WORD):
        letters = token.removesuffix("s") if token[:-1].isupper() else token
        return sum(3 if letter in "wW" else 1 for letter in letters if letter != "'")
    return guess(word[:_LONGEST_WORD], _heads()) + len(re.findall("[aeiouy]+", word[_LONGEST_WORD:]))


@lru_cache(maxsize=4096)
def syllables(name: str) -> int:
    """Count a name's spoken syllables, using the dictionary, reading out numbers and spelling initials."""
    decomposed = unicodedata.normalize("NFKD", name.replace("’", "'"))
    text = "".join(character for character in decomposed if not unicodedata.combining(character))
    count = 0
    for found in _TOKEN.finditer(text):
        token = found[0].replace(",", "")
        if token in _SPOKEN_SIGNS:
            count += _SPOKEN_SIGNS[token]
        elif token[0] == ".":
            count += 1 + _digits(token[1:])
        elif token.isdecimal():
            count += _digits(token) if token[0] == "0" or len(token) > 12 else _number(int(token))
        else:
            after = text[found.end() : found.end() + 2].lstrip("-")[:1]
            count += _word(token, after.isdecimal())
    return count

"""Words as they are compared: the same however their letters were typed."""

import gzip
import re
import unicodedata
from functools import cache, lru_cache

from gmrules.matching import searchable
from gmscreen.paths import resource

# Scripts that are written without spaces, where each letter must count as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
HYPHENS = r"\-\u2010\u2011"
# A hyphen inside a word is no token, so that "al-Rashid" and "Al Rashid" are the same two words.
TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|[^\s{HYPHENS}]|(?<!\w)\S|\S(?!\w)")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa", "đ": "dj", "ð": "th"})


@lru_cache(maxsize=50_000)
def key_of(token: str) -> str:
    """Return a word without its case, accents, strokes or ligatures."""
    return searchable(token)


def keys_of(text: str) -> list[str]:
    return [key_of(token) for token in TOKEN.findall(unicodedata.normalize("NFC", text))]


def spelt_out(name: str) -> str:
    """Return a name with its special letters spelt out, as in "mueller" for "Müller"."""
    return name if name.isascii() else unicodedata.normalize("NFC", name).lower().translate(_SPELT_OUT)


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(gzip.decompress(resource("ordinary-words.txt.gz").read_bytes()).decode().split())


def is_ordinary(word: str) -> bool:
    """Return whether a word is too short or too common in English to give a name away."""
    return len(word) < 3 or key_of(word) in _ordinary_words()

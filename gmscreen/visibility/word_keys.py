"""Words as they are compared: the same however their letters were typed."""

import re
import unicodedata
from functools import lru_cache

# Scripts that are written without spaces, where each letter must count as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
HYPHENS = r"\-\u2010\u2011"
# A hyphen inside a word is no token, so that "al-Rashid" and "Al Rashid" are the same two words.
TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|[^\s{HYPHENS}]|(?<!\w)\S|\S(?!\w)")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode doesn't take "ł" or "ø" apart, but it does name the plain letter in each.
_PLAIN_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*| BAR)?")
_OTHER_LETTERS = {
    "ð": "d",
    "þ": "th",
    "œ": "oe",
    "ŋ": "n",
    "ə": "e",
    "\u2019": "'",
    "\u02bb": "",
    "\u02bc": "",
}
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa", "đ": "dj", "ð": "th"})


def _plain(letter: str) -> str:
    if letter in _OTHER_LETTERS:
        return _OTHER_LETTERS[letter]
    named = _PLAIN_LETTER.fullmatch(unicodedata.name(letter, ""))
    return named[1].lower() if named else letter


@lru_cache(maxsize=50_000)
def key_of(token: str) -> str:
    """Return a word without its case, accents, strokes or ligatures."""
    if token.isascii():
        return token.lower()
    return "".join(map(_plain, _ACCENTS.sub("", unicodedata.normalize("NFKD", token).casefold())))


def keys_of(text: str) -> list[str]:
    return [key_of(token) for token in TOKEN.findall(unicodedata.normalize("NFC", text))]


def spelt_out(name: str) -> str:
    """Return a name with its special letters spelt out, as in "mueller" for "Müller"."""
    return name if name.isascii() else unicodedata.normalize("NFC", name).lower().translate(_SPELT_OUT)

"""Guessing syllables from spelling. The dictionary file holds only the words that this gets wrong."""

import re

_SILENT_E = re.compile(r"[^aeiouy]e$|[^aeiouyscxzgh]es$|[^aeiouytd]ed$|[^aeiouy]e(ly|ful|less|ment|ness)$")
_SOUNDED_E = re.compile(r"[^aeiouylr]le[sd]?$|[^aeiouyr]re[sd]?$")
_SPLIT_VOWELS = re.compile(r"[^cts]i[aou]|[^qg]u[ao]|[aeiouy]ing|ism$|^mc")


def guess(word: str) -> int:
    """For a word in lower-case ASCII."""
    count = len(re.findall(r"[aeiouy]+", word)) + len(_SPLIT_VOWELS.findall(word))
    if _SILENT_E.search(word) and not _SOUNDED_E.search(word):
        count -= 1
    return max(1, count)

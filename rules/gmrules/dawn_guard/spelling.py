"""Guessing syllables from spelling. The dictionary file holds only the words that this gets wrong."""

import re
from collections.abc import Collection

_LONGEST_HEAD = 8
# How an English word can begin, up to its first vowel. In "kalendra", "ndra" can't be one.
_SECOND_WORD = re.compile(
    r"(?:[^aeiouyx]|[bcfgps]l|[bcdfgptw]r|[cpstw]h|s[ckmnptw]|[dt]w|kn|s[cpt]r|[st]hr|spl)[aeiouy]."
)
_SILENT_E = re.compile(r"[^aeiouy]e$|[^aeiouyscxzgh]es$|[^aeiouytd]ed$|[^aeiouy]e(ly|ful|less|ment|ness)$")
_SOUNDED_E = re.compile(r"[^aeiouylr]le[sd]?$|[^aeiouyr]re[sd]?$")
_SPLIT_VOWELS = re.compile(r"[^cts]i[aou]|[^qg]u[ao]|[aeiouy]ing|ism$|^mc")


def guess(word: str, heads: Collection[str] = ()) -> int:
    """Guess a lower-case ASCII word's syllables. `heads` keep a silent e, as "smoke" does in "smokebomb"."""
    for length in range(min(_LONGEST_HEAD, len(word) - 3), 2, -1):
        head, tail = word[:length], word[length:]
        if head in heads and _SECOND_WORD.match(tail):
            return 1 + guess(tail, heads)
    if word.endswith("eaxe"):  # the two vowels would count as one
        return guess(word.removesuffix("axe"), heads) + 1
    count = len(re.findall(r"[aeiouy]+", word)) + len(_SPLIT_VOWELS.findall(word))
    if _SILENT_E.search(word) and not _SOUNDED_E.search(word):
        count -= 1
    return max(1, count)

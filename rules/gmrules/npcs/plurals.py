"""Guessing an English noun's singular."""

import re

from gmrules.matching import fold

IRREGULAR = {"men": "man", "women": "woman", "children": "child", "people": "person", "wolves": "wolf"}
IRREGULAR |= {"mice": "mouse", "geese": "goose", "elves": "elf", "dwarves": "dwarf", "thieves": "thief"}


def singular(phrase: str) -> str:
    """Guess the singular of a phrase's last word."""
    head, space, last = phrase.rpartition(" ")
    if fold(last) in IRREGULAR:
        one = IRREGULAR[fold(last)]
        return head + space + (one.capitalize() if last.istitle() else one)
    for pattern, stem in (
        (r"(?<=\w\w)ies$", "y"),
        (r"(?<=l)ves$", "f"),
        (r"ives$", "ife"),
        (r"(?<=\w{3})men$", "man"),
    ):
        if re.search(pattern, phrase):
            return re.sub(pattern, stem, phrase)
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![sui])s$", "", phrase)

"""Finding in a creature's printed block what can't harm it: plain weapons, or an element such as fire."""

import re

from gmrules.npcs.blocks.pairs import plain

LABEL, IMMUNE = "harmed only by", "immune to"
_ELEMENTS = {
    "fire": "fire",
    "cold": "cold",
    "ice": "cold",
    "lightning": "lightning",
    "electricity": "lightning",
    "acid": "acid",
}
_PROOF_AGAINST = re.compile(
    r"(?i)(?<!not )(?<!target is )\b(?:immune to|unharmed by|unaffected by) ([a-z, -]+)"
)
_HARMED = r"(?:hit|harmed|hurt|injured|damaged|struck|wounded)"
_SPECIAL = r"(?:silver|magic|enchanted|\+\d)"
_ONLY_THESE = re.compile(
    rf"(?i)\b(?:only (?:be )?{_HARMED}|{_HARMED} only) (?:by|with) [^.;]{{0,30}}?{_SPECIAL}[^.;]*"
    rf"|\b(?:needs?|requires?) (?:an? )?{_SPECIAL}[^.;]{{0,40}} to (?:hit|harm|hurt|damage)\b"
    rf"|{_SPECIAL}[^.;,]{{0,40}} (?:needed|required) to (?:hit|harm)\b"
    rf"|\bonly {_SPECIAL}[^.;]{{0,40}} (?:harm|hit|hurt)"
    rf"|\b(?:(?:cannot|can['’]t) be {_HARMED} by|unharmed by|immune to) (?:non-?magical|normal|mundane) "
    r"(?:weapon|attack|damage)[^.;]*|\bnon-?magical weapons cannot\b"
)
_BESIDE_ITS_ARMOUR = re.compile(r"(?i)\b(?:ac|armou?r class)\W{1,5}\d\d? \(([sm])\)")  # as in "AC 15 (s)"


def banes_in(printed: str) -> str:
    """Return "silver or magic" or "magic" if a block says that nothing else harms its creature; else ""."""
    text = plain(printed.replace("\n", " "))
    if marked := _BESIDE_ITS_ARMOUR.search(text):
        return "silver or magic" if marked[1] in "sS" else "magic"
    if said := _ONLY_THESE.search(text):
        return "silver or magic" if "silver" in said[0].lower() else "magic"
    return ""


def elements_in(printed: str) -> str:
    """Return the elements, such as "fire, cold", that a block says its creature is immune to."""
    lists = _PROOF_AGAINST.findall(plain(printed.replace("\n", " ")))
    words = re.findall(
        r"[a-z]+", " ".join(re.split(r"\b(?:but|except|takes?)\b", one)[0] for one in lists).lower()
    )
    return ", ".join(dict.fromkeys(_ELEMENTS[word] for word in words if word in _ELEMENTS))

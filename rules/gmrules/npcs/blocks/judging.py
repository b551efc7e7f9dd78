"""Telling a creature from a rule, an item or an example that only mentions some stats."""

import re

from gmrules.game.instance import AnyGame
from gmrules.npcs.blocks.pairs import is_a_number_label, plain
from gmrules.npcs.stat_lines import StatLine, has_stats, key_for, stats_in

_OPENING = 200  # characters of a block, which say what it is
_FEW = 2  # stats, as any rule might mention
_BLOW = re.compile(r"(?i)to hit|\w \(\d*d\d|attacks?:")
_OF_A_RULE = re.compile(
    r"(?i)\b(?:your|per (?:(?:\w+ )?level|hd)|or (?:fewer|less)"
    r"|(?-i:PCs) (?:\w+ ){1,4}(?:must|is|are))\b|(?<!\d\w\w)/ ?(?:\w+ )?level\b"
)
_IN_A_SENTENCE = re.compile(r"(?:\b[a-z]+,? ){4}[^.]{,12}\d")
_NO_NAME = re.compile(
    r"(?i)^(?:when|if|it|so|this|they|you|for|note|each|having|(?-i:Att)) |^(?:an?|the"
    r"|sav\w+ throws|hit|example|having"
    r"|level \d+|requirements\b.*|prime requisites?\b.*)$"
    r"| (?:to|at|with|of|on|(?-i:an?)|has|have|is|are|increase|bonus|modifier)$"
    r"|^[-+]\d|=|\+$|^[\W\d]+$| (?:grants|gains|cannot|you) "
)
FIXTURE = re.compile(
    r"(?i)\b(?:wall|door|gate|portcullis|bar|rope|web|lock|mirror|window|chest|pillar|column|altar|chain|cage"
    r"|bridge|boat|barricade|brazier|obelisk)s?$"
)
FIGHTS = re.compile(r"(?i)\d*d\d|\b(?:hd|hit dice|str|morale|ml|att|thac0)\b")  # as no door or web does


def _are_bonuses(game: AnyGame, printed: str) -> bool:
    """Return whether a text's stats are all changes or minimums, as in "+1 HP, +2 AC" or "WIS 9+"."""
    found = [printed[one.start() : one.end() + 1] for _, one in stats_in(game, printed)]
    return bool(found) and all(re.search(r"(?<![\w*])[-+]\d|\d\+$", one) for one in found)


def _is_only_a_mention(game: AnyGame, read: StatLine, printed: str) -> bool:
    """Return whether a reading has no hit points, and too little else to be a creature all the same."""
    if key_for(game, "hp") not in read.sheet.missing:
        return False
    if game.fields.is_armed(read.sheet):
        return not read.given
    return len(read.given) <= _FEW or bool(_IN_A_SENTENCE.search(printed[:_OPENING]))


def _is_a_rule(game: AnyGame, read: StatLine, printed: str) -> bool:
    """Return whether a block opens as a rule does. A power below a whole stat line doesn't count."""
    if not _OF_A_RULE.search(printed[:_OPENING]) or _BLOW.search(printed):
        return False
    lines = read.sheet.printed.split("\n") if read.given[_FEW:] else ()
    return not any(has_stats(game, line, len(read.given)) and not _OF_A_RULE.search(line) for line in lines)


def is_a_creature(game: AnyGame, read: StatLine) -> bool:
    name, printed = read.sheet.name, plain(read.sheet.printed)
    is_no_name = _NO_NAME.search(name) or is_a_number_label(game, name)
    is_a_fixture = FIXTURE.search(name) and not FIGHTS.search(printed[:40])
    is_too_little = _are_bonuses(game, printed) or _is_only_a_mention(game, read, printed)
    return not (_is_a_rule(game, read, printed) or is_no_name or is_a_fixture or is_too_little)

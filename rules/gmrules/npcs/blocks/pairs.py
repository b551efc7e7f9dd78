"""A stat block's labels and values, whichever game it is for."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmrules.game.instance import AnyGame
from gmrules.npcs.blocks.labels import Labels, Pair, name_of, pairs_at
from gmrules.npcs.blocks.unmarked import with_plain_dashes, without_markdown
from gmrules.npcs.stat_lines import ABILITIES, COMMON_HEADINGS, any_of

MOST_WORDS_IN_A_NAME = 6
SAVES = ("saving throws", "saves", "save throws")
# As in "Right Leg 01-04 3/6", which has 3 points of armour
HIT_LOCATION = re.compile(r"[A-Z][A-Za-z. ]{2,16} \d\d?(?:-\d\d)? (\d\d?)/\d\d?\b")
_NUMBERED = (
    rf"armou?r class|{COMMON_HEADINGS}|app|edu|san|ml|strength|dexterity|constitution|intelligence"
    rf"|wisdom|charisma"
)
# Labels that the fifth edition prints with no colon, and which a PDF may run together on one line.
_BARE = (
    r"Speed|Saving Throws|Saves|Skills|Senses|Languages|Challenge|CR|Initiative|Proficiency Bonus|Gear"
    r"|Action Points|Combat Style"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)"
)
_WORDED = (
    r"(?:no\.?|number|#) ?(?:of )?(?:attacks|appearing)|attacks?|atts?|atk|(?:av\. "
    r"|average )?damage(?: bonus)?|dmg|db"
    r"|damage/att(?:ack)?s?|save throws|move(?:ment)?|mv"
    r"|save as|saves?|treasure(?: type)?|xp|alignment|build|mp|combat|weapons?|equipment|spells"
    r"|armou?r|characteristics|combat style|action points|damage modifier|abilities"
    r"|(?:skilled|good|bad) (?:\([-+]\d\) )?at"
)
# Text that is copied from some PDFs has a space after each 1, as in "Class 1 6", "2d1 0" and "1 9(+4)".
_AFTER_A_ONE = re.compile(
    r"((?:Class|Points|HPS) 1(?= \d+\b(?!d))|\dd1(?= [02]\b)|(?<![\w+-])1(?= \d\([-+]| D\d)) "
)
_DASH_BEFORE_A_SCORE = re.compile(rf"(?i)\b({ABILITIES}) - (?=\d\d? ?\()")  # "STR - 12 (+1)"
_OF_A_WEAPON = re.compile(r"\b(?:Par(?:ry)?|Att):? ?\d+%[;,] $")  # whose own hit points follow
_DECORATION = re.compile(r"::|\{\{\S*|\}\}|^[ _=-]{3,}$|^\\(?:page|column)\b")


class Block(NamedTuple):
    """One creature's stat block as it was found in a text."""

    name: str
    pairs: tuple[Pair, ...]
    printed: str
    line: int  # that has its first numbers
    lines: range  # all that it takes up, with its name


@lru_cache(maxsize=16)
def _labels_of(game: AnyGame) -> Labels:
    own = any_of(name for key, title in game.stat_names.items() for name in (key, title))
    others = any_of(name for names in game.fields.stat_headings().values() for name in names)
    fields = any_of(name for key, names in game.fields.own_fields().items() for name in (key, *names))
    return Labels(
        numbered=f"{_NUMBERED}|{own}|{others}",
        worded=f"{_WORDED}|{_BARE}|{fields}|stress",
        bare=f"{_BARE}|Att|Atk|MV|XP|(?:MELEE )?ATTACKS",
    )


def is_a_number_label(game: AnyGame, words: str) -> bool:
    """Return whether some words, such as "Hit Dice:", head a number in this game or in a common one."""
    return bool(_labels_of(game).numbered.fullmatch(re.sub(r" ?\(.*\)", "", words).strip(" :.")))


def plain(line: str) -> str:
    """Return a line without Markdown's marks or Homebrewery's, and with every dash before a figure plain."""
    text = " ".join(with_plain_dashes(_DECORATION.sub(" ", without_markdown(line))).split())
    text = re.sub(r"(?i)\b(hit)-?(points|dice)\b", r"\1 \2", text)
    return _AFTER_A_ONE.sub(r"\1", _DASH_BEFORE_A_SCORE.sub(r"\1 ", text))


def first_label(game: AnyGame, line: str) -> re.Match[str] | None:
    """Return a line's first label, but for one in brackets such as "(CR 5)"."""
    found = _labels_of(game).all_in(line)
    return next((one for one in found if not (one["bare"] and line[: one.start()].endswith("("))), None)


def unstacked(game: AnyGame, text: str) -> str:
    return _labels_of(game).unstacked(text)


def _starting_pairs(game: AnyGame, text: str) -> Iterator[re.Match[str]]:
    """Yield the labels that start a pair: none in brackets, and none that is a save's or a weapon's."""
    last = ""
    for found in _labels_of(game).outside_brackets(text):
        label = name_of(found)
        is_a_save = last in SAVES and re.fullmatch(ABILITIES, label)
        is_in_a_phrase = label == "damage" and not found["worded"]
        is_a_weapons = label == "hp" and _OF_A_WEAPON.search(text[max(0, found.start() - 20) : found.start()])
        if not (is_a_save or is_in_a_phrase or is_a_weapons):
            last = label
            yield found


def pairs_in(game: AnyGame, text: str) -> tuple[Pair, ...]:
    """Split a stat block's plain text at its labels."""
    text = unstacked(game, text)
    return pairs_at(list(_starting_pairs(game, text)), text)

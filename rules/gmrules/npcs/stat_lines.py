"""Reading a creature as adventures print it: "Bog Hound: 5 HP, 1 Armor, 12 STR, bite (d8)"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.character import Sheet
from gmrules.errors import UserError, quoted
from gmrules.game.instance import AnyGame
from gmrules.matching import fold, split_list
from gmrules.text import joined, listed
from gmrules.values import MAX_NAME

MAX_LINE = 2_000
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|`|^\s*(?:#+|[-+>]+|\d+\.)\s+")
_NUMBER = r"[-+−]?\d{1,3}"
_BRACKETS = re.compile(r"\([^()]*\)")
_COMMON_HEADINGS = "hp|hd|ac|str|dex|con|int|wis|wil|cha|pow|siz|armou?r|morale|thac0|hit points|hit dice"
_FOREIGN = re.compile(
    rf"(?i)(?<!\w)(?:(?:{_COMMON_HEADINGS}):? ?{_NUMBER}|{_NUMBER} ?(?:{_COMMON_HEADINGS}))(?!\w)"
)
# A word with a number and nothing more, such as "Morale 7", "XP 25" or "MV 120' (40')".
_A_NUMBER_OF_ITS_OWN = re.compile(
    rf"(?i)[a-z][\w ]{{0,15}}:? ?{_NUMBER}(?![\d ]*d\d)\b.*|{_NUMBER} ?[A-Z]{{2,5}}"
)
_ATTACK = re.compile(r"(?i)^(?:att(?:acks?)?|atk)\b:? *(?:\d *[x×] *)?")


class StatLine(NamedTuple):
    sheet: Sheet  # with no name if the line gives none
    given: tuple[str, ...]  # the stats that it gives
    things: tuple[str, ...]  # possessions that the sheet has no place for
    warnings: tuple[str, ...]


@lru_cache(maxsize=16)
def _stats_of(game: AnyGame) -> tuple[re.Pattern[str], dict[str, str]]:
    """Return a pattern for a stat with its number, before or after it, and the key of each heading."""
    keys = {fold(name): key for key, others in game.fields.stat_headings().items() for name in others}
    keys |= {fold(name): key for key, own in game.stat_names.items() for name in (key, own)}
    keys |= {
        fold(name): key for key in game.fields.own_numbers for name in (key, *game.fields.own_fields()[key])
    }
    headings = "|".join(map(re.escape, sorted(keys, key=len, reverse=True))) or r"\b\B"
    after = rf"(?P<first>{headings})\.? ?[:=]? ?(?P<then>{_NUMBER})(?P<more>(?:d\d+|/\d+)?(?:[-+]\d+)?[*%]*)"
    before = rf"(?P<number>{_NUMBER}) ?(?P<last>{headings})"
    bracketed = rf"(?: ?\[(?P<bracketed>{_NUMBER})\])?"
    return re.compile(rf"(?i)(?<![\w+-])(?:{after}{bracketed}|{before})(?!\w)"), keys


def _outside_things(text: str, stat: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Yield each stat in a text, but not those in a thing's brackets, as in "mail (2 armour)"."""
    found = list(stat.finditer(text))
    ends = {one.end() for one in found}
    owned = [one for one in _BRACKETS.finditer(text) if len(text[: one.start()].rstrip()) not in {0, *ends}]
    return (one for one in found if not any(own.start() < one.start() < own.end() for own in owned))


def _name_and_rest(text: str, stat: re.Pattern[str]) -> tuple[str, str]:
    if not (first := stat.search(text)):
        return "", ""
    start = min(first.start(), foreign.start()) if (foreign := _FOREIGN.search(text)) else first.start()
    name, rest = text[:start], text[start:]
    if name.count("(") > name.count(")"):  # as in "Toll Keeper (HP 3, cudgel d6)"
        name, _, opening = name.rpartition("(")
        inside, _, after = rest.rpartition(")")
        rest = opening + (f"{inside}, {after}" if inside else rest)
    elif parted := re.match(r"(.+?)(?::| [-–—] )(.*\w.*)", name):
        name, rest = parted[1], parted[2] + rest
    return name.strip(" :.,;-–—|"), rest


def has_stats(game: AnyGame, text: str, least: int = 2) -> bool:
    """Return whether a text gives `least` different stats of the game, or as many as the game has."""
    stat, keys = _stats_of(game)
    found = {keys.get(fold(one["first"] or one["last"])) for one in stat.finditer(_EMPHASIS.sub("", text))}
    return len(text) <= MAX_LINE and len(found) >= max(1, min(least, len(game.stat_names)))


def read_stats(game: AnyGame, text: str) -> tuple[dict[str, str], str]:
    """Return the stats that a text gives, by key, and the text with a comma in place of each."""
    (stat, keys), bracketed = _stats_of(game), game.fields.bracketed_stats()
    fields: dict[str, str] = {}
    for found in reversed(list(_outside_things(text, stat))):
        key = keys[fold(found["first"] or found["last"])]
        fields[key] = (key in bracketed and found["bracketed"]) or found["then"] or found["number"]
        # "HD 2+1" is kept as written too, since only its first number has a place.
        remark = f"\0{found[0]}" if (found["more"] or "").strip("%") else ""
        text = f"{text[: found.start()]},{remark},{text[found.end() :]}"
    return fields, re.sub(r"\(\s*,(.*?),\s*\)", r",\1,", text)


def _things_in(rest: str) -> Iterator[str]:
    for part in split_list(re.sub(r"\.(?: |$)| \| ", ",", rest)):
        pieces = [part] if not _BRACKETS.search(part) else re.split(r"(?<=\)) (?:or|and|\+) ", part)
        yield from filter(None, (re.sub(r"^(?:and|or) ", "", piece).strip(" .:") for piece in pieces))


def read_stat_line(game: AnyGame, line: str, name: str = "", notes: Sequence[str] = ()) -> StatLine | None:
    """Read one stat line, or return None if it gives no stat. What it leaves out has the usual value."""
    if len(line) > MAX_LINE:
        raise UserError(f"A stat line can't be over {MAX_LINE:,} characters.")
    own_name, rest = _name_and_rest(" ".join(_EMPHASIS.sub("", line).split()), _stats_of(game)[0])
    fields, rest = read_stats(game, rest)
    if not fields:
        return None
    name = (own_name or name)[:MAX_NAME]
    sheet = game.fields.completed(game.fields.read(game.sheets.blank(name), fields), fields)
    things, remarks, lacking = [], [], []
    for part in _things_in(rest):
        thing = _ATTACK.sub("", part)
        remarks += [part] if re.search("[2-9]", part.removesuffix(thing)) else []
        if (
            part[0] in "\0(["
            or not thing
            or len(_BRACKETS.sub("", thing).split()) > 5
            or len(thing) > MAX_NAME
        ):
            remarks.append(part.lstrip("\0"))
        elif _FOREIGN.match(thing) or (
            _A_NUMBER_OF_ITS_OWN.fullmatch(thing) and not game.fields.takes(thing)
        ):
            lacking.append(part)
        elif equipped := game.fields.with_thing(sheet, thing):
            sheet = equipped
        else:
            things.append(thing)
    unplaced = listed(list(map(quoted, lacking)))
    warning = f"{name or 'A creature'}: {game.title} has no place for {unplaced}, so the notes keep it."
    sheet = replace(sheet, notes=joined("\n", ", ".join((*lacking, *remarks)), *notes))
    return StatLine(sheet, tuple(fields), tuple(things), (warning,) if lacking else ())

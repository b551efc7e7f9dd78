"""Possessions and money. Each is a running total, like damage, so the log can change and correct it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmrules import UserError, hidden_text
from gmrules.errors import quoted
from gmrules.matching import fold, split_list, whole_number
from gmrules.plurals import is_plural, singular
from gmrules.text import counted
from gmrules.values import MAX_NAME

MONEY = "money"
THING = "has:"  # starts the track of a possession
EXPERIENCE = f"{THING}XP"
MAX_COUNT = 9_999_999
OTHER_COINS = re.compile(r"(?i:[csegp]p|(?:copper|silver|electrum|gold|platinum)(?: pieces| coins)?)")


class Coin(NamedTuple):
    name: str
    signs: tuple[str, ...] = ()  # other ways to write it

    @property
    def spellings(self) -> tuple[str, ...]:
        """Every way to write it. For "gold piece" they include "gp" and "gold"."""
        words = ("gold piece" if self.name == "coin" else self.name).split()
        short = ("".join(word[0] for word in words), words[0], f"{words[0]} coins", " ".join(words) + "s")
        return (f"{self.name}s", self.name, *self.signs, "coins", *(short if words[1:] else ()))


def is_belonging(track: str) -> bool:
    return track == MONEY or track.startswith(THING)


def is_secret(track: str) -> bool:
    """Return whether a possession's whole name is a comment, so that its holder doesn't know of it."""
    return not hidden_text.for_players(track.removeprefix(THING))


def is_coinage(track: str) -> bool:
    """Return whether a track is the purse, or a count such as "sp" or "XP" that is shared out as it is."""
    return track in (MONEY, EXPERIENCE) or bool(OTHER_COINS.fullmatch(track.removeprefix(THING)))


def only_belongings(tracks: Mapping[str, int]) -> dict[str, int]:
    return {track: count for track, count in tracks.items() if is_belonging(track) and count}


def in_words(coin: Coin, track: str, count: int) -> str:
    return counted(count, coin.name) if track == MONEY else _thing_in_words(track, count)


def things(tracks: Mapping[str, int]) -> list[str]:
    return [
        _thing_in_words(track, count) for track, count in tracks.items() if track.startswith(THING) and count
    ]


def _key(track: str) -> str:
    name = fold(track.removeprefix(THING))
    return f"{name[0]}p" if OTHER_COINS.fullmatch(name) else singular(name)


def held_as(track: str, tracks: Mapping[str, int]) -> str:
    """Return a possession's track as the holder spells it, so that "candle" finds their "candles"."""
    if track in (MONEY, EXPERIENCE) or track in tracks:
        return track
    return next((own for own in tracks if own.startswith(THING) and _key(own) == _key(track)), track)


def meant_by(track: str, tracks: Mapping[str, int]) -> str:
    """Return the possession that a giver means, so that "club" finds their only "oak club (d6)"."""
    if (held := held_as(track, tracks)) in tracks:
        return held
    bare = {
        own: re.sub(r" (?:\(.*|worth \W?\d.*|\S*\d\S*)$", "", hidden_text.for_players(own)) for own in tracks
    }
    longer = [own for own in tracks if _key(bare[own]) == _key(track)]
    longer = longer or [own for own in tracks if _key(bare[own]).endswith(f" {_key(track)}")]
    return longer[0] if len(longer) == 1 else track


def _sum_in(coin: Coin, text: str) -> re.Match[str] | None:
    signs = "|".join(map(re.escape, coin.spellings))
    return re.fullmatch(rf"(?i)(?:{signs})? ?([-+]?\d[\d.]*) ?(?:{signs})?\.?", text)


def is_a_sum(coin: Coin, text: str) -> bool:
    """Return whether a text is a number with the name or sign of the game's coin, such as "30 gold"."""
    return not text.isdecimal() and bool(_sum_in(coin, text))


def without_thousands_commas(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


def read(coin: Coin, typed: str) -> tuple[str, int]:
    """Parse "15 shillings", "3 candles", "candle x3" or "a rapier" into a track and a count."""
    text = " ".join(without_thousands_commas(typed).split())
    if money := _sum_in(coin, text):
        return MONEY, whole_number(money[1], "Money", 0, MAX_COUNT)
    name, count = split_count(text)
    if not name or len(name) > MAX_NAME:
        raise UserError(f"Name a thing, in up to {MAX_NAME} characters, or a sum such as “15 {coin.name}s”.")
    name = "XP" if re.fullmatch(r"xp|experience(?: points?)?", fold(name)) else name
    return THING + name, whole_number(count, f"The number of {quoted(name)}", 1, MAX_COUNT)


def split_count(text: str) -> tuple[str, str]:
    """Split "3 candles", "candle x3" or "a rapier" into the thing's name and its count."""
    count, text = "1", re.sub(r"(?i)^(\d+)([csegx]p)$", r"\1 \2", text)
    if found := re.fullmatch(
        r"(-?\d+)(?: ?[x×])? (?!(?:ft|feet|foot|m|yards?|metres?|meters?|lbs?|kg)\b)(.+)", text
    ):
        count, text = found.groups()
    elif found := re.fullmatch(r"(.+?) \(?[x×] ?(\d+)\)?", text):
        text, count = found.groups()
    return re.sub(r"(?i)^(an?|one) ", "", "XP" if text == "xp" else text), count


def with_fields(coin: Coin, tracks: Mapping[str, int], fields: Mapping[str, str]) -> dict[str, int]:
    """Return a character's belongings after the fields `possessions` and `money` replace what they name."""
    held = only_belongings(tracks)
    listed: dict[str, int] = {}
    for typed in split_list(without_thousands_commas(fields.get("possessions", ""))):
        track, count = read(coin, typed)
        listed[held_as(track, listed)] = listed.get(held_as(track, listed), 0) + count
    if "possessions" in fields:
        held = {MONEY: held.get(MONEY, 0)} | listed
    if "money" in fields:
        track, count = read(coin, fields["money"] or "0")
        if track != MONEY:
            raise UserError(f"Money must be a number of {coin.name}s, not {quoted(fields['money'])}.")
        held[MONEY] = count + listed.get(MONEY, 0)
    return only_belongings(held)


def _thing_in_words(track: str, count: int) -> str:
    name = track.removeprefix(THING)
    if count == 1:
        return name
    is_many = is_plural(hidden_text.for_players(name)) or is_coinage(track)
    return f"{count} {name}" if is_many else f"{count} × {name}"

"""Reading a list of loot as adventures write it, such as "a 500 gp ruby, 2-12 gp and a torch each"."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from gmrules import UserError, belongings, counts, hidden_text
from gmrules.belongings import MONEY, OTHER_COINS, THING, Coin
from gmrules.dice import Dice, roll
from gmrules.errors import quoted
from gmrules.matching import split_list
from gmrules.plurals import is_plural
from gmrules.values import Value

MAX_ITEMS = 100
_WORDS_IN_A_REALM = 3
_AND = re.compile(r"(?i)(?:^| )(?:and|&|plus|(?<=[a-z] )\+) (?![^()]*\))")
_DICE_FIRST = re.compile(r"(?i)\d{0,2}d\d{1,3}(?: ?[-+*x×] ?\d{1,4})?(?= ?[a-z£$])")
_RANGE = re.compile(r"^(\d{1,6}) ?[-–—] ?(\d{1,6})(?= ?[a-z£$])(?! ?(?:ft|feet|foot)\b)")
_THOUSANDS = re.compile(r"(?i)^([£$]?)(\d{1,4}(?:\.\d{1,3})?)k\b")
_A_TOTAL = re.compile(r"(?i),? (?:and )?(?:for|worth) a total of \d+ ?[a-z]+")  # of the prices before it
_NOT_PLAIN_TO_SEE = re.compile(r"(?i)\b(?:cursed|fake|counterfeit|poisoned|trapped)(?= \w)")
_WORTH = re.compile(r"\(worth ([^()]+?)( each)?\)")
_EACH = re.compile(r"(?i),? (?:each|apiece|per (?:character|player|head)|for each of them)$")


class Item(Value, frozen=True):
    """One thing or sum. If it has `dice`, they give its count."""

    track: str
    count: int
    dice: str = ""
    is_for_each: bool = False


def split_at_and(text: str) -> list[str]:
    cuts = [
        0,
        *(place for joint in _AND.finditer(hidden_text.covered(text)) for place in joint.span()),
        len(text),
    ]
    return [text[start:stop] for start, stop in zip(cuts[::2], cuts[1::2], strict=True)]


def _with_a_worth(coin: Coin, text: str) -> str:
    """Return "500 gp ruby" as "ruby (worth 500 gp)", and refuse a sum with other words after it."""
    signs = "|".join(map(re.escape, coin.spellings))
    found = re.fullmatch(
        rf"(?i)(?:an? |(\d+) (?:[x×] )?)?(\d+ ?({signs}|{OTHER_COINS.pattern})|[£$]\d+) (.+)", text
    )
    if not found or belongings.is_a_sum(coin, text) or OTHER_COINS.fullmatch(text.partition(" ")[2]):
        return text
    many, worth, sign, thing = (
        found[1],
        found[2],
        found[3] or "",
        re.sub(r"(?i)^(?:worth )?of ", "", found[4]),
    )
    if re.fullmatch(r"(?i)(?:in )?(?:(?:mixed|loose|assorted) )?(?:coins?|coinage|change|cash)", thing):
        return worth
    if re.search(r"(?i)\b(?:coins|pieces) of the ", text):  # "300 silver coins of the old kings"
        coins, _, whose = text.partition(" of the ")
        if re.search(r"\d", whose) or whose.split()[_WORDS_IN_A_REALM:]:
            raise UserError(f"Is {quoted(text)} one sum? Put a comma before whatever follows the coins.")
        return coins
    if len(sign) > 2 and thing == found[4] and is_plural(thing):
        return text
    if re.match(r"(?i)(?:in|on|from|under|inside|for|or|if|per|to|each)\b|[(\d%|]", thing):
        raise UserError(
            f"Is {quoted(text)} money, or a thing? Type {quoted(worth)}, or a name and what it is worth."
        )
    return f"{many} {thing} (worth {worth} each)" if many else f"{thing} (worth {worth})"


def _item(coin: Coin, typed: str) -> Item:
    is_for_each = bool(_EACH.search(typed)) and "worth" not in typed.lower()
    text = _EACH.sub("", typed) if is_for_each else typed
    text = _THOUSANDS.sub(lambda found: f"{found[1]}{int(Decimal(found[2]) * 1_000)}", text)
    if belongings.is_a_sum(coin, closed_up := re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text)) or re.fullmatch(
        rf"\d+ ?(?:{OTHER_COINS.pattern})", closed_up
    ):
        text = closed_up
    if (span := _RANGE.match(text)) and int(span[1]) < int(span[2]):
        text = f"{counts.dice_for_range(int(span[1]), int(span[2]))} {text[span.end() :].strip()}"
    if rolled := _DICE_FIRST.match(text):
        track, _ = belongings.read(coin, f"2 {text[rolled.end() :].strip()}")
        return Item(track, 0, re.sub("[x×]", "*", rolled[0]), is_for_each)
    track, count = belongings.read(coin, _with_a_worth(coin, text))
    if re.match(r"[\d.,/½–-]+ (?!ft|feet|foot|m\b|yard|met[er]|lb|kg)", track.removeprefix(THING)):
        raise UserError(f"How many is {quoted(typed)}? Give a whole number, or dice.")
    return Item(track, count, is_for_each=is_for_each)


def _with_prices(coin: Coin, written: Sequence[str]) -> list[str]:
    """Return a list with each price joined to its thing, as in "a crown, 500 gp, a rod, 300 gp".

    One sum after a thing is money, unless it is for "each" of several things.
    """

    def is_a_sum(text: str) -> bool:
        bare = _EACH.sub("", text)
        return belongings.is_a_sum(coin, bare) or belongings.is_coinage(
            THING + belongings.split_count(bare)[0]
        )

    priced = [
        place
        for place, (thing, price) in enumerate(pairwise(written))
        if belongings.is_a_sum(coin, _EACH.sub("", price)) and not is_a_sum(thing)
    ]
    if not priced[1:]:
        priced = [
            place for place in priced if _EACH.search(written[place + 1]) and written[place][0].isdecimal()
        ]
    return [
        f"{text} (worth {written[place + 1]})" if place in priced else text
        for place, text in enumerate(written)
        if place - 1 not in priced
    ]


def items_of(coin: Coin, typed: str) -> list[Item]:
    """Parse a list of things and sums. One that can't be read with confidence is refused."""
    listed = re.sub(
        r"(?<=[a-z)])\. (?=\d)", ", ", _A_TOTAL.sub("", belongings.without_thousands_commas(typed))
    )
    parts = map(counts.in_figures, split_list(listed))
    written = _with_prices(
        coin, [item for part in parts for own in split_at_and(part) if (item := own.strip(" ."))]
    )
    if len(written) > MAX_ITEMS:
        raise UserError(f"Give up to {MAX_ITEMS} things at once.")
    return [_item(coin, item) for item in written or [""]]


def rolled(items: list[Item], dice: Dice) -> list[Item]:
    """Return items with their dice rolled, less any that come to nothing."""
    found = (replace(item, count=roll(item.dice, dice).total) if item.dice else item for item in items)
    return [item for item in found if item.count > 0]


def in_words(coin: Coin, typed: str) -> str:
    """Say how a list is read, with its dice still unrolled."""
    told = []
    for item in items_of(coin, typed) if typed.strip() else ():
        words = belongings.in_words(coin, item.track, 2 if item.dice else item.count)
        words = words.replace("2", item.dice, 1) if item.dice else words
        told.append(words + " each" * item.is_for_each + " (purse)" * (item.track == MONEY))
    return " · ".join(told)


def total_worth(coin: Coin, items: Sequence[Item]) -> int:
    """Return what some items' money and prices come to, or 0 if dice or other coins leave that unknown."""
    total = 0
    for item in items:
        priced = _WORTH.search(item.track)
        if (priced or belongings.is_coinage(item.track)) and (item.dice or item.is_for_each):
            return 0
        if item.track == MONEY:
            total += item.count
        elif priced and belongings.is_a_sum(coin, priced[1]):
            total += belongings.read(coin, priced[1])[1] * (item.count if priced[2] else 1)
        elif priced or belongings.is_coinage(item.track):
            return 0
    return total


def with_secrets_hidden(typed: str) -> str:
    """Return a list of things found, with any "cursed" or the like made a comment, for the GM alone."""
    for found in reversed(list(_NOT_PLAIN_TO_SEE.finditer(hidden_text.covered(typed)))):
        typed = f"{typed[: found.start()]}%%{found[0]}%%{typed[found.end() :]}"
    return typed

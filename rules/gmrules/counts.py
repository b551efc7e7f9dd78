"""How many of something a text asks for: in words, or as a range that dice can roll."""

import re
from collections.abc import Iterator
from functools import lru_cache

_PHRASE = re.compile(r"(?<![\w-])[A-Za-z-]+(?: [A-Za-z-]+)*")
_BUNDLES = {"dozen": 12, "score": 20, "pair": 2, "couple": 2, "brace": 2, "trio": 3}
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100, 3, 2)
_MOST_WORDS = 9


@lru_cache(maxsize=5_000)
def _number(words: str) -> int | None:
    from text_to_num import text2num

    try:
        return text2num(words, "en") or None
    except ValueError:
        return None


def _leading_number(words: list[str]) -> tuple[int, int]:
    """Return how many of some words make up the count that they start with, and that count; or 0 and 0."""
    lead = 2 if words[:2] in (["half", "a"], ["half", "an"]) else int(words[0] in ("a", "an"))
    runs = range(len(words), lead, -1) if words[lead:] and _number(words[lead]) else ()
    length = next((stop for stop in runs if _number(" ".join(words[lead:stop]))), lead)
    number = _number(" ".join(words[lead:length])) or 0
    if size := _BUNDLES.get("".join(words[length : length + 1])):
        has_of = words[length + 1 : length + 2] == ["of"]
        if has_of or size == 12 or (length and size == 20):  # but not "a married couple", or "the score"
            return length + 1 + has_of, size // 2 if lead == 2 else size * (number or 1)
    is_a_count = number > 1 and (not lead or (lead == 1 and words[1] in ("hundred", "thousand")))
    return (length, number) if is_a_count else (0, 0)


def numbers_in(text: str) -> Iterator[tuple[int, int, int]]:
    """Yield the span and value of each count in words that a space follows: "twenty-five", "a dozen"."""
    for phrase in _PHRASE.finditer(text):
        words, start, place = phrase[0].lower().split(" "), phrase.start(), 0
        while place < len(words):
            length, number = _leading_number(words[place : place + _MOST_WORDS])
            stop = start + len(" ".join(words[place : place + max(1, length)]))
            if number and text[stop : stop + 1] == " ":
                yield start, stop, number
            start, place = stop + 1, place + max(1, length)


def in_figures(text: str) -> str:
    """Return a text with figures for its counts. A capital inside it is a name's, as in "Meg Six Toes"."""
    for start, stop, number in reversed(list(numbers_in(text))):
        if not start or text[start].islower():
            text = f"{text[:start]}{number}{text[stop:]}"
    return text


def dice_for_range(low: int, high: int) -> str:
    """Return the roll that old books mean by a range: 2d6 for 2-12, and d6+1 for 2-7."""
    for scale in (1, 10, 100, 1_000):
        count, sides = low // scale, high // max(1, low)
        if 0 < count < 10 and count * scale == low and low * sides == high and sides in _USUAL_SIDES:
            return f"{count}d{sides}" + (f"*{scale}" if scale > 1 else "")
    return f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")

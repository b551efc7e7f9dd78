"""Reading what the GM types to get NPCs: a name, "a duck warrior", "six trollkin", "1d4+2 cultists"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmrules.dice import Dice, roll
from gmrules.errors import UserError
from gmrules.generation import Request
from gmrules.matching import fold
from gmrules.text import capitalised

MAX_AT_ONCE = 1_000
_NUMBERS = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 2)} | {"twenty": 20, "a dozen": 12, "a pair of": 2}
_COUNT = re.compile(
    rf"({'|'.join(_COUNTS)}|(?:\d*d\d+|\d+)(?:\s*[-+*]\s*(?:\d*d\d+|\d+))*)(?:\s*[x×])?\s+(\S.*)",
    re.IGNORECASE,
)
_PREPOSITIONS = ("of", "with", "from", "in", "on")
_PLURALS = (("ies", "y"), ("ves", "f"), ("men", "man"), ("ren", ""), ("i", "us"), ("s", ""), ("es", ""))


class Order(NamedTuple):
    """A request for NPCs, and how many. `group` is the name that numbered members share, if several."""

    request: Request
    number: int = 1
    group: str = ""
    template: str = ""


def check_count(count: int) -> int:
    if not 1 <= count <= MAX_AT_ONCE:
        raise UserError(f"Make from 1 to {MAX_AT_ONCE:,} characters at once, not {count:,}.")
    return count


def _forms(phrase: str) -> list[str]:
    return [phrase, *(phrase.removesuffix(end) + stem for end, stem in _PLURALS if phrase.endswith(end))]


def _singular(phrase: str) -> str:
    """Guess the singular of a noun that the game doesn't know."""
    for pattern, stem in ((r"(?<=\w\w)ies$", "y"), (r"(?<=l)ves$", "f"), (r"(?<=\w{4})men$", "man")):
        if re.search(pattern, phrase):
            return re.sub(pattern, stem, phrase)
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|(?<![su])s$", "", phrase)


def _understand(phrase: str, nouns: Mapping[str, Request]) -> tuple[Request, list[str], bool]:
    """Return the request that a phrase makes, its words in the singular, and whether all were known."""
    request, label, all_known = Request(), [], True
    words = phrase.split()
    # In "drowned sailors of the Baths", they are sailors, and the words after that stay as they are.
    after_head = next((len(words) - n for n, word in enumerate(words) if n and word in _PREPOSITIONS), 0)
    while words:
        length, noun = _first_noun(words, nouns)
        if not noun:
            all_known, is_head = False, len(words) == after_head + 1
            label.append(_singular(words[0]) if is_head else words[0])
            if is_head and not request.role:
                request = request._replace(own_role=capitalised(label[-1]))
        else:
            request = request.overlaid(nouns[noun])
            if not noun[-1].isdecimal():  # a number, as in "rank 3", would confuse the members' own
                label.append(noun)
        words = words[length:]
    return request, label, all_known


def read_order(text: str, nouns: Mapping[str, Request], templates: Mapping[str, str], dice: Dice) -> Order:
    """Parse text into an order. `nouns` and `templates` go by folded name. Quoted text is always a name."""
    text = text.strip()
    if in_quotes := re.fullmatch(r"[\"“]([^\"“”]+)[\"”]", text):
        return Order(Request(name=in_quotes[1]))
    count, phrase = 1, re.sub(r"^(an?|one) ", "", text, flags=re.IGNORECASE)
    if counted := _COUNT.fullmatch(text):
        count = check_count(_COUNTS.get(counted[1].lower()) or roll(counted[1], dice).total)
        phrase = counted[2]
    if template := next((templates[form] for form in _forms(fold(phrase)) if form in templates), ""):
        return Order(Request(), count, template if count > 1 else "", template)
    who, _, remark = phrase.partition(",")
    wanted, _, is_remark_known = _understand(remark, nouns)
    if counted and is_remark_known:  # in "3 swimmers, minions", it is no part of their name
        request, words, known = _understand(who, nouns)
        request = request.overlaid(wanted)
    else:
        request, words, known = _understand(phrase, nouns)
    label = " ".join(words)
    label = label[:1].upper() + label[1:]
    if count > 1:
        return Order(request, count, label or "NPC")
    if not known:
        return Order(request._replace(name=label)) if counted else Order(Request(name=text))
    # "Hunter" with a capital is most likely a name; "hunter" and "a Hunter" are a job.
    is_name = phrase == text and text[:1].isupper() and len(text.split()) == 1 and not request.kind
    return Order(request._replace(name=text) if is_name else request)


def _first_noun(words: list[str], nouns: Mapping[str, Request]) -> tuple[int, str]:
    """Return the word count and form of the longest known noun at the start, or (1, "") if there is none."""
    for length in range(min(5, len(words)), 0, -1):
        for form in _forms(fold(" ".join(words[:length]))):
            if form in nouns:
                return length, form
    return 1, ""

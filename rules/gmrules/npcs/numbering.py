"""Reading how many NPCs a request is for: "3 thugs", "thug x3", "a gang of thugs" or just "wolves"."""

import re

from gmrules import counts
from gmrules.dice import Dice, roll
from gmrules.npcs import lexicon
from gmrules.npcs.heads import head_of
from gmrules.npcs.orders import Order, check_count
from gmrules.npcs.vocabulary import Vocabulary
from gmrules.npcs.words import ARTICLE, HEAD_ENDS, Word, before_remarks, classed
from gmrules.plurals import singular
from gmrules.text import NUMBER_WORDS

_COUNTS = {"a few": 3, "few": 3, "some": 3, "several": 4, "a handful of": 5, "handful of": 5, "a couple": 2}
_A_COUNT = "|".join(sorted(_COUNTS, key=len, reverse=True))
_CROWDS = "gang|band|group|pack|squad|patrol|bunch|crew|mob|party|crowd|swarm|horde|team|colony|herd|flock"
_CROWDS += "|ambush|warband|coachload|busload|class|queue|troop|troupe|gaggle"
_CROWD_OF = re.compile(
    rf"(?i)^(?:an? |the )?((?:[\w-]+ ){{0,3}}(?:{_CROWDS}|family)) of "
    rf"(\d+|{'|'.join(NUMBER_WORDS[2:11])})"
    r"(?=$|,| (?:with|who|that|in|on|at|from|\w+ing) )"
)
_DICE = r"(?:\d*d\d+|\d+)(?:\s*[-+*]\s*(?:\d*d\d+|\d+))*"
COUNTED = re.compile(
    rf"(?i)(?:(?:an? )?(?P<crowd>{_CROWDS}) of )?"
    rf"(?:(?P<count>{_A_COUNT}|{_DICE})(?:\s*[x×])?\s+(?:more )?)?"
    r"(?!(?:years?|hd|hp)\b)(?P<rest>\S.*)"
)
COUNT = rf"{_A_COUNT}|{_DICE}"
_OWNER = re.compile(rf"(?i)^(?:the|his|her|their|its) (?=(?:{COUNT}) )")
_OUTING = re.compile(r"(?i)^(?:an? )?((?:\w+ ){0,2})(hen|stag) (?:party|do|night)\b")
_BORN_TOGETHER = {"twins": "2", "triplets": "3"}
_TIMES = re.compile(rf"(?i)(.+?) ?(?: x|×) ?({_DICE})")
_A_FAMILY = re.compile(
    r"(?i)(?:an? )?(?:[\w'’]+ )?"
    r"(?:family(?! [a-z]+(?:er|or|ist|man)\b)\b|(?P<twins>twin|triplet)(?: \w+)?s\b)"
)
_A_PAIR = re.compile(
    r"(?:(?<=s)|(?<=people)),? \(?(?:an? )?(brother|sister|husband|wife|father|mother) and "
    r"(?:an? |his |her )?(brother|sister|husband|wife|son|daughter)\b\)?"
)
_A_HOUSEHOLD = ("mother", "father", "daughter", "son")
_KINSFOLK = re.compile(r"(?i)\b(?:sisters|brothers|siblings)\b(?! of)|s, (?:an? |all one )family\b")


def is_plural(description: str) -> bool:
    head = before_remarks(description)
    return any(singular(word) != word or word == "folk" for word in head.split()[:4] if word != "his")


def without_count(text: str) -> tuple[str, str]:
    """Split "3 thugs", "a gang of thugs" or "thug x3" into the count and the rest. The count may be ""."""
    text = _CROWD_OF.sub(lambda found: counts.in_figures(f"{found[2]} {found[1]} members"), text)
    counted = COUNTED.fullmatch(_OWNER.sub("", text.strip(" ,")))
    if counted and (counted["count"] or "").lower() == "some" and not is_plural(counted["rest"]):
        return "", f"a {counted['rest']}"  # "some guy"
    if counted and not counted["count"] and (counted["crowd"] or "").lower() == "swarm":
        return "", text  # it fights as one
    if counted and (counted["count"] or counted["crowd"]):
        return counted["count"] or "5", counted["rest"]
    if times := _TIMES.fullmatch(text):
        return times[2], times[1]
    return _BORN_TOGETHER.get(text.partition(",")[0].partition(" ")[0].lower(), ""), text


def set_number(order: Order, words: str, dice: Dice) -> None:
    words = str(_COUNTS.get(words.lower(), words))
    order.number, order.dice = check_count(roll(words, dice).total), "" if words.isdecimal() else words


def _is_an_activity(word: Word, vocabulary: Vocabulary) -> bool:
    """Return whether a word before "crew" or "gang" says what it is for, and not who is in it."""
    is_someone = word.is_a_being or word.part == "god" or lexicon.being_for(word.text)
    return vocabulary.is_word(word.text) and not (is_someone or word.is_a_participle)


def _with_a_count(text: str, vocabulary: Vocabulary) -> str:
    """Put a number to "starving wolves" or "a goblin patrol", which are several without saying so."""
    text = _OUTING.sub(
        lambda found: f"4 {found[1]}{'bridesmaids' if found[2].lower() == 'hen' else 'lads'}", text
    )
    text = re.sub(r"(?i)^(?:an? )?(.+ )(?:raiding|war) party\b", r"4 \1raiders", text)
    if told := re.match(rf"(?i)(?:an? |some )?([^,]+?)(?: (?:{_CROWDS}))?, ({_DICE}) of them\b", text):
        return f"{told[2]} {told[1]}{text[told.end() :]}"
    text = re.sub(r"(?i)^([^,]+s), (?:an? |all one )family\b", r"a family of \1", text)
    text = re.sub(r"(?i)^(?:an? |the )?([a-z]+)['’]s family\b", r"a family of \1s", text)
    text = re.sub(
        r"(?i)^(?:an? |the )?family,?(?= (?:\w+(?:ed|ing)|with|in|on|at|from|who)\b|$)", "4 people,", text
    )
    text = re.sub(r"(?i)^(?:an? )?family of (?=(?:\w+ )?\w+s\b)", "4 ", text)
    head = re.split(rf"{HEAD_ENDS}| of | (?=\w+ing\b)", head_of(text, vocabulary), maxsplit=1)[0]
    *before, last = ARTICLE.sub("", head).split() or [""]
    if without_count(text)[0] or not last.islower():
        return text
    if before and (born := _BORN_TOGETHER.get(last) or _BORN_TOGETHER.get(before[-1] + last[-1])):
        return f"{born} {text}"  # "elderly twins", or "twin girls"
    is_all = not re.match(r" of | \w+ing \w+$", text[len(head) :])
    if re.fullmatch(f"{_CROWDS}|family", last) and before and is_all:
        sort = classed(before[-1], vocabulary)[0]
        if last in ("patrol", "squad") and not sort.is_a_being:
            before.append("soldiers")
        elif sort.is_an_adjective:  # a starving family, unlike a hunting party
            before.append("people")
        elif _is_an_activity(sort, vocabulary):  # a film crew
            before += [last, "members"]
        return f"4 {re.sub('ing$', 'ers', ' '.join(before))}{text[len(head) :]}"
    noun = classed(head, vocabulary)[-1]
    is_a_rare_noun = not noun.meaning and (lexicon.being_for(last) or re.search("(?:ers|ists)$", last))
    is_several = singular(last) != last and (noun.is_a_being or is_a_rare_noun)
    head = re.sub(r"(?i)^(?:his|her|their|its|the) ", "", head)
    is_the_subject = not any(word.grammar in ("article", "link") for word in classed(head, vocabulary))
    return f"3 {text}" if is_several and is_the_subject and not ARTICLE.match(text) else text


def take_number(order: Order, text: str, vocabulary: Vocabulary, dice: Dice) -> tuple[bool, str]:
    """Put how many are asked for in an order. Return whether the text said, and the rest of it."""
    family = _A_FAMILY.match(text)
    order.is_a_family, order.are_twins = (
        bool(family or _KINSFOLK.search(text)),
        bool(family and family["twins"]),
    )
    if pair := _A_PAIR.search(text):
        order.is_a_family, order.kin, text = True, pair.groups(), text.replace(pair[0], "")
    elif order.is_a_family and re.search(r"(?i)\bfamily\b", text):
        order.kin = _A_HOUSEHOLD
    count, rest = without_count(_with_a_count(text, vocabulary))
    if count:
        set_number(order, count, dice)
    return bool(count), rest

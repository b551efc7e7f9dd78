"""Recognising a request for a place, and making up its name, its look and who is there."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gmrules.content import Place, Term
from gmrules.game.instance import AnyGame
from gmrules.generation import Randomness
from gmrules.matching import fold, words_of
from gmrules.npcs import lexicon
from gmrules.npcs.terms import built_in_by_key, key_of
from gmrules.npcs.vocabulary import Vocabulary, known_terms
from gmrules.npcs.words import ARTICLE, CARRYING, LINKS, Word, classed
from gmrules.plurals import singular
from gmrules.text import capitalised

_HEAD_ENDS = re.compile(
    r"(?i)[,;(]| (?:(?:down|up|out|just|deep|high|right|late|early|far|somewhere) )?"
    rf"(?:{'|'.join(LINKS.split())}|next to|off|called|named|full|\w+ed by|held|run|where|that|which"
    r"|and(?= (?:its|their) )) "
)
_GOING = re.compile(
    r"(?i)^(?:we|they|the party) (?:go|goes|walk|head|enter|enters|visit)s? (?:in ?to |to |in )?"
)
_OWNED = re.compile(r"(?:[A-Z]\w* )?[A-Z]\w*['’]s \w")
_A_PUBS_NAME = re.compile(
    r"[Tt]he (?:[A-Z][\w'’]* (?:and |& )?)+(?:Lion|Arms|Head|Hart|Swan|Crown|Bells?|Anchor|Pony|Oak"
    r"|Tankard|Flagon"
    r"|Barrel|Goose|Hounds|Horse|Bull|Boar|Rest)"
)
_OF_A_PERSON = {"a", "an", "the", "who", "from", "his", "her", *CARRYING.split()}
_A_SHOP = re.compile(r"(?i)\b(?P<what>[\w-]+)(?P<owned>['’]s)? (?:shop|store|workshop|emporium)$")
_DESERTED = re.compile(r"(?i)\b(?:abandoned|ruined|derelict|deserted|disused)\b")
_A_PART = re.compile(
    r"(?i)(?<=\w)(?<!\ba)(?<!\bthe)(?:['’]s)? (?:front desk|reception|lobby|foyer|lounge|corridor|cellar"
    r"|basement|(?:waiting|back|common|staff|day|dining|reading) room|courtyard|entrance|steps|balcony)$"
)
_IN_A_LAIR = re.compile(r"(?i) (?:in|of) the (\w+)(?:['’]s?)? (?:hideout|lair|den|camp|caves?|warren)\b")
USUAL_PEOPLE = (  # whom a place has anyway
    r"(?:the |its |their )?(?:staff|workers|keepers|customers|patrons|regulars|villagers|locals"
    r"|people|residents|crew)\b"
)
_WITH_ITS_PEOPLE = re.compile(rf"(?i) (?:with|and|full of) {USUAL_PEOPLE}")
_DONE_IN_A_LAIR = (" leader: counting the takings", ": on watch", ": losing at dice", ": asleep", ": eating")
FEWEST, MOST = 3, 5


class Someone(NamedTuple):
    asked: str  # as in the NPC box
    doing: str


def place_asked_for(vocabulary: Vocabulary, text: str) -> tuple[Place, str] | None:
    """Return the sort of place that a request's last noun names, and the words after that noun."""
    game, text = vocabulary.game, _GOING.sub("", text)
    head = _HEAD_ENDS.split(text, maxsplit=1)[0]
    words, found = key_of(_A_PART.sub("", head)).split(), []
    if _A_PUBS_NAME.fullmatch(head):
        words = ["the", "pub"]
    if not words or (
        words[0] not in ("a", "an", "the")
        and head.split()[-1][0].isupper()
        and words[1:]
        and not _OWNED.match(head)
    ):
        return None  # as in "Tom Hall"
    if words[0].isdecimal() or _OF_A_PERSON & set(words[1:]):
        return None  # as in "a thief robbing a bank"
    shop = _A_SHOP.search(head)
    if shop and words[1:]:  # "an antiques store" is an antique shop
        words[-2:] = singular(words[-2]) if not shop["owned"] else words[-2], words[-1]
    words = [re.sub(r"\w+smith's$", "blacksmith's", word) for word in words]
    for place in game.content.all(Place):
        names = [key_of(name).split() for name in place.names]
        lengths = [len(own) for own in names if words[-len(own) :] == own]
        if shop and ([*words[-2:-1], "shop"] in names or (shop["owned"] and words[-2:-1] in names)):
            lengths.append(2)  # "a blacksmith's shop" is a blacksmith's
        if lengths:
            moods = len(set(place.moods) & set(words_of(text)))
            found.append(((moods, max(lengths), not place.moods), place))
    rest = text[len(head) :]
    (_, length, _), sort = max(found, key=lambda one: one[0], default=((0, 0, False), None))
    building = _building_in(game, head, rest) or ("" if sort else _peopled_thing(vocabulary, head, rest))
    is_its_own_word = len(building.split()) > length and key_of(building) in known_terms(game)
    if building and (not sort or is_its_own_word):  # a car park is no park, but a gift shop is a shop
        sort = _workplace_of(game, head) or _stand_in(game, "Place", building, head)
    if shop and length <= 1 and _is_a_line_of_goods(game, shop["what"]):
        sort = _stand_in(game, "Specialist shop", shop[0], head) or sort
    if sort and _DESERTED.search(head):
        sort = _stand_in(game, "Ruin", sort.name, head) or sort
    return (_as_a_lair(game, _with_its_owner(game, sort, head), text), rest) if sort else None


def _is_a_line_of_goods(game: AnyGame, word: str) -> bool:
    """Return whether a word before "shop" says what it sells, as "hat" does and "dusty" doesn't."""
    term, word = known_terms(game).get(key_of(word)), word.lower()
    is_where = any(word in map(fold, place.names) for place in game.content.all(Place))
    is_how = term.part in ("look", "temper") if term else Word(word).seems_an_adjective
    return not (is_where or is_how or word in ("a", "an", "the", "local", "little", "nearest", "town"))


def _as_a_lair(game: AnyGame, place: Place, text: str) -> Place:
    """Return a place that has only bandits in it, if it is in "the bandit hideout" or the like."""
    lair = _IN_A_LAIR.search(text)
    holders = known_terms(game).get(singular(key_of(lair[1]))) if lair else None
    if not (lair and holders and holders.part in ("job", "creature")):
        return place
    people = tuple(f"a {singular(lair[1])}{doing}" for doing in _DONE_IN_A_LAIR)
    return replace(place, people=people, prices=(), titles=(capitalised(lair[0][4:]),))


def name_in(head: str) -> str:
    """Return the name that a head gives a place, as "Geo's inn" and "the Red Lion" do; or ""."""
    head = _GOING.sub("", head)
    is_titled = re.fullmatch(r"(?i:the) (?:[A-Z][\w'’]* (?:and |& )?)+[A-Z]\w*", head)
    return capitalised(head) if is_titled or _OWNED.match(head) else ""


def _with_its_owner(game: AnyGame, place: Place, head: str) -> Place:
    """Return a place that is run by whoever a head such as "a chieftain's hall" says owns it."""
    owner = re.match(r"(?i)(?:an? |the )?(.+)['’]s \w", head)
    job = known_terms(game).get(key_of(owner[1]).split()[-1]) if owner and key_of(owner[1]) else None
    if not (owner and job and job.part == "job" and place.people):
        return place
    return kept_by(place, f"a {owner[1]}")


def kept_by(place: Place, keeper: str) -> Place:
    """Return a place with someone else as its first person, who does what that one did."""
    doing = "".join(place.people[:1]).partition(":")[2]
    return replace(place, people=(f"{keeper.replace(':', ',')}:{doing}", *place.people[1:]))


def _building_in(game: AnyGame, head: str, rest: str) -> str:
    """Return the word or two for a building that a head ends in, unless it has a will, or is a name."""
    has_a_will = re.match(r" (?:that|which) ", rest) or re.search(
        r"(?i)\b(?:talking|living|sentient)\b", head
    )
    if has_a_will or ARTICLE.sub("", head).istitle():
        return ""
    for noun in (" ".join(head.split()[-length:]) for length in (2, 1)):
        if term := known_terms(game).get(key_of(noun)) or lexicon.term_for(noun):
            return noun if term.name == "Building" else ""
    return ""


def _peopled_thing(vocabulary: Vocabulary, head: str, rest: str) -> str:
    """Return the last word of "a cider press with its workers" or "a greenhouse dome", which is a place."""
    *before, last = classed(head, vocabulary)
    is_a_thing = not (last.part or lexicon.being_for(last.text)) and vocabulary.is_word(last.text)
    is_of_a_building = bool(before) and bool(_building_in(vocabulary.game, before[-1].text, rest))
    is_a_trade = bool(re.search(r"(?:[eo]r|ist|ant|man)s?$", last.text))  # a lighthouse tender
    has_people = _WITH_ITS_PEOPLE.search(rest)
    return last.text if is_a_thing and (has_people or (is_of_a_building and not is_a_trade)) else ""


def _workplace_of(game: AnyGame, head: str) -> Place | None:
    """Return the sort of place that is kept by the owner in "a bronzesmith's yard", if there is one."""
    if not (owner := re.search(r"(\w+)['’]s \w+$", head)):
        return None

    def job_of(word: str) -> Term | None:
        return built_in_by_key().get(key_of(re.sub(r"\w+smith$", "smith", word)))

    job, shops = job_of(owner[1]), (one for one in game.content.all(Place) if one.people and one.prices)
    kept = (one for one in shops if job and job_of(one.people[0].partition(":")[0].rpartition(" ")[2]) == job)
    return next(kept, None)


def _stand_in(game: AnyGame, sort: str, noun: str, head: str) -> Place | None:
    """Return a sort of place that stands for others, under a head's own words."""
    usual = next((one for one in game.content.all(Place) if fold(sort) in map(fold, one.names)), None)
    title = f"The {re.sub('(?i)^the ', '', ARTICLE.sub('', head))}"
    return replace(usual, name=capitalised(noun), titles=(title,)) if usual else None


def people_of(place: Place, randomness: Randomness, guests: int) -> list[Someone]:
    """Return a place's people, to go with so many whom the GM asked for. The first is whoever runs it."""
    lines = [line.replace("{}", place.name.lower()) for line in place.people or ("anyone",)]
    keeper, *others = [Someone(*map(str.strip, line.partition(":")[::2])) for line in lines]
    wanted = FEWEST if guests > 1 else randomness.random.randint(FEWEST, MOST)
    return [keeper, *randomness.random.sample(others, max(0, min(len(others), wanted - guests - 1)))]

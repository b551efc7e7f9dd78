"""Classing the words of an NPC request: as a term or template that the box knows, or by their grammar."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from gmrules.content import Term
from gmrules.npcs import lexicon
from gmrules.npcs.terms import longest_match
from gmrules.npcs.vocabulary import Meaning, Vocabulary

Grammar = Literal[
    "", "article", "joint", "mark", "degree", "relative", "auxiliary", "pronoun", "link", "held"
]
CARRYING = "carrying wielding holding clutching gripping brandishing toting carries wields"
LINKS = (
    "with without of from in on at by for to near under behind outside inside into after before during over "
    "through across among against beneath beside around along amid above below between towards mid"
)
_GRAMMAR: dict[Grammar, str] = {
    "article": "a an the some his her their its my our one",
    "joint": "and but yet &",
    "mark": ", ; ( ) - – —",
    "degree": (
        "very rather really quite slightly extremely somewhat fairly incredibly terribly half too far not"
    ),
    "relative": "who that which whose who's whom whos",
    "auxiliary": "cannot will would can must never always was had",
    "pronoun": "nobody everyone everybody i we you they",
    "link": (
        f"{LINKS} about as up out off down still now just already next has is are aged armed equipped "
        f"dressed clad"
    ),
    "held": f"{CARRYING} wearing",
}
_GRAMMAR_OF = {word: kind for kind, words in _GRAMMAR.items() for word in words.split()}
_ADVERB = re.compile(
    r"[a-z]{2,}(?:ous|ing|ed|ful|ive|al|ab|ib|ent|ant|ate|er|ect|eri|ight|dd|ep|eme|ange)ly"
    r"|a (?:bit|little)|(?:way|much) too"
)
_A_LITTLE = re.compile(r"a bit |a little too|(?:way|much) too ")
_PARTICIPLE = re.compile(r"[aeiouyAEIOUY].*ing$|ed$")  # which "spring" and "sling" are not
_TOKEN = re.compile(r"[^\s,;()]+|[,;()]")
_TRADE = re.compile(r"[a-z]{3,}(smith|herd|priest|guard|thief|hunter|driver|merchant|doctor)s?")
_ADJECTIVE = re.compile(
    r"(?i).{3}(?:ed|ing|ish|ous|ful|less|ive|ly|(?<![oaer])(?<!it)(?<!ac)(?<!pan)y|(?<!m)ent|ant|ible|able"
    r"|some|like)$|.-."
)
# What is said of someone after the noun, as in "a boy stuck on a ledge", with no ending to show it.
_STATES = set(
    """stuck asleep awake alone adrift caught bound frozen hidden fallen torn gone sworn born sent left held
    kept stolen broken hung shut half woken made fresh ready bitten driven grown taken shot built lost
    come loose home overgrown""".split()  # noqa: SIM905
)
HEAD_ENDS = (
    r"(?=$|[,;(]| (?:who|that|which|with|carrying|wielding|wearing|armed|holding|from|in|and|at|on"
    r"|disguised|dressed|posing|passing|pretending|masquerading|impersonating|undercover|secretly)\b)"
)
ARTICLE = re.compile(r"(?i)^(?:(?:an?|one|another) (?:random )?|random )")
BEINGS = ("job", "person", "creature", "kind", "status")


class Word(NamedTuple):
    """One word of a request, or the several that make one term."""

    text: str = ""  # as typed
    key: str = ""  # if the box knows it
    meaning: Meaning | None = None
    template: str = ""  # that it names

    @property
    def part(self) -> str:
        """What it is to the box, such as "job" or "temper"; or "" if it is unknown."""
        return "creature" if self.template else self.meaning.part if self.meaning else ""

    @property
    def term(self) -> Term | None:
        return self.meaning.term if self.meaning else None

    @property
    def grammar(self) -> Grammar:
        """Its class, if it is one of the small words that hold a sentence together."""
        word = self.text.lower()
        if word.endswith(("n't", "n’t")):
            return "auxiliary"
        if word.startswith("mid-") and not self.meaning:
            return "link"
        return _GRAMMAR_OF.get(word) or ("degree" if _ADVERB.fullmatch(word) and not self.meaning else "")

    @property
    def is_a_being(self) -> bool:
        return self.part in BEINGS

    @property
    def is_also_a_job(self) -> bool:
        """Whether its template's name ends in the everyday word for a job."""
        return bool(self.meaning and self.meaning.part == "job")

    @property
    def is_an_adjective(self) -> bool:
        return self.part in ("look", "temper")

    @property
    def is_strange(self) -> bool:
        """Whether it says something, though nothing that the box has a term for."""
        return bool(self.text) and not self.grammar and self.part in ("", "weapon", "thing")

    @property
    def is_a_participle(self) -> bool:
        return bool(_PARTICIPLE.search(self.text)) or self.text in _STATES

    @property
    def seems_an_adjective(self) -> bool:
        return bool(_ADJECTIVE.search(self.text)) or self.text in _STATES


def _compound(word: str, vocabulary: Vocabulary) -> Meaning | None:
    """Return what "ex-wife", "redsmith" or "she-bear" means, which is what its last part means."""
    if (trade := _TRADE.fullmatch(word)) and not lexicon.term_for(word):
        return vocabulary.meanings.get(trade[1].replace("herd", "herder"))
    spaced_out = (vocabulary.meanings.get(f"{word[:cut]} {word[cut:]}") for cut in range(3, len(word) - 2))
    if meaning := next(filter(None, spaced_out), None):  # "moneychanger"
        return meaning
    meaning = vocabulary.meanings.get(word.rpartition("-")[2])
    is_sexed = word.startswith(("she-", "he-"))
    return meaning if meaning and meaning.part in ("person", "job", "creature" * is_sexed) else None


def classed(text: str, vocabulary: Vocabulary) -> list[Word]:
    """Return the words of a text, taking the longest term or template that starts at each."""
    tokens, words = _TOKEN.findall(text), list[Word]()
    while tokens:
        length, key = longest_match(tokens, vocabulary.meanings)
        length = 2 if _A_LITTLE.match(" ".join(tokens[:3])) else length
        size, template = longest_match(tokens, vocabulary.templates)
        if template and size > length:  # "Toll Orc chief" is at least an orc
            length, key = size, longest_match(tokens[size - 1 : size], vocabulary.meanings)[1]
        meaning = vocabulary.meanings.get(key) or _compound(tokens[0].lower(), vocabulary)
        named = vocabulary.templates[template] if template and size == length else ""
        words.append(Word(" ".join(tokens[:length]), key, meaning, named))
        tokens = tokens[length:]
    return words


def before_remarks(description: str) -> str:
    """Return a description up to its first comma or joining word, such as "who" or "with"."""
    return re.split(HEAD_ENDS, description, maxsplit=1)[0]


def parts_in(text: str, vocabulary: Vocabulary) -> list[str]:
    return [word.part for word in classed(text, vocabulary)]


def names_a_person(text: str, vocabulary: Vocabulary) -> bool:
    """Return whether a text has a job, a people, a status or a word such as "girl"."""
    return bool({*BEINGS} - {"creature"} & {*parts_in(text, vocabulary)})


def spaced(words: Sequence[Word]) -> str:
    """Return some words as a text again."""
    return re.sub(r" ([,;)])|(\() ", r"\1\2", " ".join(word.text for word in words)).strip(" ,;")

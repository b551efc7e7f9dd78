"""Finding the name in an NPC request: "Mrs Oakes, a teacher", "Bram the smith", "a guard called Odo"."""

import re

from gmrules.content import Mark, NameList
from gmrules.npcs import lexicon
from gmrules.npcs.orders import Order
from gmrules.npcs.terms import key_of
from gmrules.npcs.vocabulary import Vocabulary
from gmrules.npcs.words import ARTICLE, HEAD_ENDS, before_remarks, classed, names_a_person, parts_in
from gmrules.text import joined
from gmrules.values import MAX_NAME

_TITLES: dict[Mark, str] = {
    "woman": "mrs miss ms lady dame madam madame mother sister aunt auntie granny queen",
    "man": "mr sir lord father brother uncle king",
}
_SHORT_TITLES = {
    "dr": "doctor",
    "prof": "professor",
    "rev": "reverend",
    "capt": "captain",
    "col": "colonel",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "cpl": "corporal",
    "pte": "private",
    "pc": "constable",
    "father": "priest",
    "sister": "nun",
    "brother": "monk",
    **dict.fromkeys(("dc", "ds", "di", "dci", "det"), "detective"),
}
_PARTICLES = ("of", "the", "de", "van", "von", "der", "al", "bin", "ibn", "ap", "du", "la", "le", "da", "di")
CALLED = re.compile(
    r"(?i),? ?\b(called|named|name is|name of|by the name of|known as|aka) "
    rf"(?!(?-i:out|in|up|to|by|away|back|for|off|after|as|upon)\b)(.+?){HEAD_ENDS}"
)
IN_QUOTES = re.compile(r"[\"“]([^\"“”]+)[\"”]")
OWNED = re.compile(r"((?:[A-Z][\w-]* ){0,2}[A-Z][\w-]*)['’]s (?=[a-z])")  # "Vorlag's brother"


def _is_a_name(text: str, is_alone: bool, vocabulary: Vocabulary) -> bool:
    """Return whether words that no article or count comes before are somebody's name."""
    each = [word for word in text.split() if word not in _PARTICLES]
    parts = parts_in(" ".join(each), vocabulary)
    if key_of(text).removeprefix("the ") in vocabulary.templates or not each or len(each) > 5:
        return False
    if not any(word[0].islower() for word in each):
        is_one_word = len(each) == 1 and not text.isupper()  # "Hunter" may be a name, but not "PCSO"
        return "" in parts or (is_one_word and parts[0] in ("job", "look", "temper", "thing", "weapon"))
    if len(each) > 3 or not is_alone or any(word[0].isupper() for word in each[1:]):
        return False
    is_strange = not (parts[-1] or vocabulary.is_word(each[-1].lower()) or lexicon.term_for(each[-1]))
    is_titled = each[0].lower() in f"old young {' '.join(_TITLES.values())}".split()
    return is_strange and (len(each) == 1 or is_titled or not any(parts))


def _job_in(name: str, vocabulary: Vocabulary) -> str:
    """Return the job that a name begins with, as "Hunter", "Captain Vex" and "Dr Patel" do."""
    first, *rest = classed(name, vocabulary)
    title = _SHORT_TITLES.get(first.text.lower().rstrip("."), "") if rest else ""
    return title or (first.text if first.part == "job" else "")


def _says_what_they_are(text: str, vocabulary: Vocabulary) -> bool:
    """Return whether some words say what someone is, as opposed to how they are or what they do."""
    words = classed(text, vocabulary)
    is_a_remark = words and (words[0].grammar == "auxiliary" or words[0].is_a_participle)
    is_someone = words and (
        words[-1].is_a_being or lexicon.being_for(words[-1].text) or words[0].grammar == "article"
    )
    return any(word.is_a_being for word in words[:2]) or bool(is_someone and not is_a_remark)


def _sexes_named(name: str, vocabulary: Vocabulary) -> set[Mark]:
    """Return the sexes for which the game's lists have this given name."""
    given = set(name.split()[:2])
    return {
        sex
        for names in vocabulary.game.content.all(NameList)
        for sex, own in zip(_TITLES, (names.women, names.men), strict=True)
        if given & set(own)
    }


def leading_name(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Split "Mrs Oakes, a teacher" or "Bram the innkeeper" into the name and the description."""
    name, rest = [*re.split(r"\s*[,;:(]\s*| [-–—] ", text, maxsplit=1), ""][:2]
    # Capitals before ", a …" are a name even if each is a word, as in "Mother Sallow, a hag".
    is_introduced = (
        ARTICLE.match(rest) and name.istitle() and 1 < len(name.split()) < 4 and " and " not in rest
    )
    is_introduced = is_introduced and key_of(name) not in vocabulary.templates and not ARTICLE.match(name)
    if is_introduced or _is_a_name(name, not rest or bool(ARTICLE.match(rest)), vocabulary):
        description = rest if "(" in rest else rest.removesuffix(")")
        head = before_remarks(description)
        if (job := _job_in(name, vocabulary)) and not _says_what_they_are(head, vocabulary):
            description = joined(", ", job, description)  # as in "DI Morgan, tired"
        return (name.title() if name.islower() else name), description
    words = text.split()
    length = next((n for n, word in enumerate(words) if word[0].islower()), len(words))
    name, rest = " ".join(words[:length]), " ".join(words[length:])
    is_followed = re.match(r"(?:the|an?|who|with|from|is) ", rest)
    # In "Orlanthi farmer", the strange word says what sort of farmer.
    is_before_a_noun = names_a_person(before_remarks(rest), vocabulary)
    is_a_sort = vocabulary.is_word(name.lower()) or (is_before_a_noun and not _sexes_named(name, vocabulary))
    job = _job_in(name, vocabulary) if length > 1 and rest.startswith("of ") else ""
    is_a_body = length > 1 and is_before_a_noun and not (is_followed or job)  # "Black Horse Troop sergeant"
    if (
        length
        and (job or "" in parts_in(name, vocabulary))
        and not (is_a_body or name.endswith(","))
        and (is_followed or length > 1 or not is_a_sort)
    ):
        return name, joined(" ", job.lower(), rest.removeprefix("is "))  # "Captain Voss of the watch"
    return "", text


def _trailing_name(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Split "the landlady, Mrs Higgins" into the name and the description."""
    found = re.fullmatch(r"([^,]+), ([A-Z][^\d,]*)(,.*)?", text)
    if not found or not found[1].split()[-1].islower():
        return "", text
    is_titled = key_of(found[2].split()[0]) in " ".join(_TITLES.values()).split()
    is_named = is_titled or text.lower().startswith("the ") or OWNED.match(text) or " " in found[2]
    if is_named and _is_a_name(found[2], False, vocabulary):
        return found[2], found[1] + (found[3] or "")
    return "", text


def _name_after_the_noun(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Split "ship's engineer Mara Voss, in debt" into the name and the description."""
    found = re.match(rf"([^,;(]* )?([a-z][\w'’-]*) ((?:[A-Z][a-z][\w'’-]* ?){{1,3}})(?<! ){HEAD_ENDS}", text)
    is_after_a_being = found and classed(found[2], vocabulary)[0].part in ("job", "person")
    if found and is_after_a_being and not parts_in(found[3], vocabulary)[0]:
        return found[3], text[: found.end(2)] + text[found.end() :]
    return "", text


def take_stated_name(order: Order, text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Split off a name that is in quotes, or follows "called", a comma or the noun. Note any alias."""
    if quoted_name := IN_QUOTES.search(text):
        if not re.match(r"[A-Z]\w* [\"“]", text):  # a nickname inside a name stays there
            return quoted_name[1], re.sub(r"(?i)(?:called |named )?" + re.escape(quoted_name[0]), "", text)
    elif called := CALLED.search(text):
        name, deed = [*re.split(r"(?<=\w) (?=[a-z]+ing )", called[2], maxsplit=1), ""][:2]
        text = text.replace(called[0], f" {deed}")
        if called[1].lower() not in ("known as", "aka"):
            return name.title() if name.islower() else name, text
        order.fields["alias"] = name
    name, text = _trailing_name(text, vocabulary)
    return (name, text) if name else _name_after_the_noun(text, vocabulary)


def give_name(order: Order, name: str, vocabulary: Vocabulary) -> None:
    """Put a name in an order, with the sex and age that it or its title implies."""
    name = name.strip()
    title = key_of(name.partition(" ")[0].strip("."))
    marks: set[Mark] = {sex for sex, titles in _TITLES.items() if title in titles.split()}
    if name and not marks:
        marks = _sexes_named(name, vocabulary)
    is_settled = len(marks) > 1 or order.request.marks & {"woman", "man"}
    marks = (set() if is_settled else marks) | ({"old"} if title in ("old", "granny") else set())
    order.request = order.request._replace(name=name[:MAX_NAME], marks=order.request.marks | marks)

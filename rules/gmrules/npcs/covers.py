"""What a disguised character seems to be, and what they really are, as their sheet says it."""

import re

from gmrules.character import Sheet
from gmrules.game.instance import AnyGame
from gmrules.npcs import terms
from gmrules.npcs.making import emblem_of
from gmrules.npcs.vocabulary import known_terms
from gmrules.plurals import singular

DISGUISE = re.compile(
    r"(?i)\b(?:(?:disguised|in disguise|undercover|posing|passing|masquerading|dressed up) as|passing for"
    r"|pretending to be|impersonating|in the (?:guise|form|shape) of) "
    r"(?P<cover>[^,;.\n]+?)(?=[,;.\n]| who | with |$)"
    r"|\b(?:disguised|in disguise|under ?-?cover|incognito|in human (?:form|shape|guise))\b|\Asecret "
)
_TRUTH = re.compile(r"(?i)\b(?:secretly|really|actually|is) (?:an?|the) ([^,;.\n]+)")


def cover_of(game: AnyGame, sheet: Sheet) -> str | None:
    """Return what a character passes for: "" for nobody in particular, or None if they are in no disguise."""
    written = "\n".join((sheet.role, sheet.look, sheet.notes, sheet.secret))
    if disguise := DISGUISE.search(written):
        return disguise["cover"] or ""
    secrets = (terms.emblem_named(truth, known_terms(game)) for truth in _TRUTH.findall(sheet.secret))
    return "" if emblem_of(game, sheet, 0) in secrets else None


def emblem_of_cover(game: AnyGame, sheet: Sheet, cover: str, number: int) -> str:
    """Return the emblem of what a character passes for, or else a plain face."""
    return terms.emblem_named(cover, known_terms(game)) or terms.plain_face(sheet.marks, number)


def natures_of(game: AnyGame, sheet: Sheet, with_job: bool) -> set[str]:
    """Return the nouns for what a character is, such as "troll", each in the singular and in lower case."""
    people, known = game.wording.people_of(sheet), known_terms(game)
    words = {singular(word) for word in re.findall(r"[\w-]+", terms.key_of(f"{people} {sheet.role}"))}
    parts = ("creature", "job") if with_job else ("creature",)
    nouns = {word for word in words if word in known and known[word].part in parts}
    return nouns - {"human", "mortal"}

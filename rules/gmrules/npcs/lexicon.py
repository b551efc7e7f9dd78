"""The long list of words from WordNet, for those that are none of our own terms."""

import gzip
from functools import cache
from pathlib import Path

from gmrules.content import Term
from gmrules.npcs.terms import built_in_by_key, key_of
from gmrules.plurals import singular_forms

PATH = Path(__file__).with_name("words.tsv.gz")
_ADJECTIVES = {"temper": Term(name="Temper", part="temper"), "look": Term(name="Look", part="look")}


@cache
def _words() -> dict[str, str]:
    """Return each word's nearest term. It is read at the first strange word, and never at launch."""
    return dict(line.split("\t") for line in gzip.decompress(PATH.read_bytes()).decode().splitlines())


def term_for(words: str) -> Term | None:
    """Return the term that a word or two is nearest to, such as Carpenter for "wainwright"."""
    name = next(filter(None, map(_words().get, singular_forms(key_of(words)))), "")
    return _ADJECTIVES.get(name) or built_in_by_key().get(key_of(name))

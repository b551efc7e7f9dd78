"""Reading the head of a description, such as "nervous old innkeeper", which says what someone is."""

import re
from collections.abc import Sequence

from gmrules import belongings
from gmrules.content import NATURES, WALKS, Term
from gmrules.generation import Request
from gmrules.matching import fold, split_list
from gmrules.npcs import archetypes, lexicon
from gmrules.npcs.orders import Order, Thing
from gmrules.npcs.outfitting import NOTHING, thing_named
from gmrules.npcs.terms import key_of
from gmrules.npcs.vocabulary import Meaning, Vocabulary
from gmrules.npcs.words import Word, classed, spaced
from gmrules.plurals import plural, singular

ANYONE = ("someone", "somebody", "anyone", "npc", "character", "people", "person", "folk", "adult")
_WIELDING = re.compile(r"(?i)(.+)-(?:wielding|toting|armed|carrying)")
_OF_THE_FORCES = re.compile(
    r"(?i)\b(?:army|navy|naval|military|commanding|cavalry|infantry|guard|marine|watch|legion|first|weapons)"
    r"|(?-i:\b[A-Z][a-z])"
)
_HUNTERS = ("Hunter", "Huntress", "Bounty hunter", "Cultist", "Acolyte", "Spirit Talker", "Vet", "Zookeeper")
_STATIONS = {"leader", "rogue", "trader", "official"}
_MIDDLE_AGE = 48
_ABILITIES = {
    "": "",
    "strength": "strength",
    "health": "constitution",
    "speed": "dexterity",
    "wits": "intelligence",
    "senses": "wisdom",
    "will": "wisdom",
    "courage": "wisdom",
    "charm": "charisma",
}


def _is_a_verb(word: Word, after: Word, is_plural: bool) -> bool:
    """Return whether a word after a noun is like "hates" in "a smith hates elves", and no further noun."""
    is_in_a_compound = after.is_a_being and singular(after.text) == after.text  # "police records clerk"
    has_the_ending = bool(re.fullmatch(r"[a-z]+[^siu]s", word.text)) and not word.meaning
    return has_the_ending and bool(after.text) and not (is_plural or is_in_a_compound)


def _ends_the_head(before: Sequence[Word], word: Word, after: Word, is_plural: bool) -> bool:
    has_a_noun = any(one.is_a_being for one in before)
    has_a_subject = has_a_noun or any(one.is_strange or one.part in ("god", "cult") for one in before)
    if word.grammar in ("relative", "link") or (word.grammar == "auxiliary" and not word.meaning):
        is_before_a_noun = word.is_a_participle and after.grammar != "link"  # "armed response officer"
        return has_a_subject or not (word.meaning or is_before_a_noun)
    if before and before[-1].key in ("something", "someone", "somebody"):  # whose adjectives follow
        return not word.is_a_being  # "something alien" is an alien
    if word.text.startswith("ex-") and any(one.part == "job" for one in before):  # "bouncer ex-army"
        return True
    if word.is_a_being or not has_a_subject:
        return False
    has_an_object = after.text == "to" or (word.is_a_participle and after.grammar in ("article", "link"))
    if word.grammar in ("held", "pronoun") or has_an_object:  # as in "a sergeant close to cracking"
        return True
    if not has_a_noun:  # so a comma is between adjectives, unless it follows a noun that is new to us
        return word.grammar == "mark" and not (before[-1].is_an_adjective or before[-1].seems_an_adjective)
    if after.is_a_being and (word.is_an_adjective or "-" in word.text[1:]):  # "a giant acid-spitting alien"
        return False
    is_said_of_them = word.is_an_adjective or (word.is_a_participle and not word.meaning)
    return (
        word.grammar in ("joint", "mark", "degree", "article")
        or is_said_of_them
        or _is_a_verb(word, after, is_plural)
    )


def split_head(words: list[Word], is_plural: bool) -> tuple[list[Word], list[Word]]:
    """Return a description's adjectives and nouns, and the words that follow those."""
    following = zip(words, (*words[1:], Word()), strict=False)
    ends = (
        n for n, (word, after) in enumerate(following) if _ends_the_head(words[:n], word, after, is_plural)
    )
    end = next(ends, len(words))
    return words[:end], words[end:]


def starts_with_a_deed(text: str, vocabulary: Vocabulary, is_named: bool) -> bool:
    """Return whether a description starts with what they do, as in "runs the pub", and has no noun."""
    first, after, *_ = (*classed(text, vocabulary), Word(), Word())
    is_at_it = first.is_a_participle and first.text.endswith("ing") and after.grammar == "article"
    is_a_verb = _is_a_verb(first, after, is_plural=False) and not lexicon.being_for(first.text)
    is_a_verb &= is_named or after.grammar == "article"  # "bones that walk" starts with a noun
    return first.grammar == "relative" or is_at_it or is_a_verb


def head_of(text: str, vocabulary: Vocabulary) -> str:
    """Return the start of a description that says what they are, such as "orcs" of "orcs round a fire"."""
    return spaced(split_head(classed(text, vocabulary), is_plural=False)[0])


class Head:
    """What a description's nouns and adjectives make someone. A later noun says more than an earlier one."""

    def __init__(self, vocabulary: Vocabulary, order: Order, is_plural: bool) -> None:
        self.vocabulary, self.game, self.order, self.is_plural = vocabulary, vocabulary.game, order, is_plural
        self.words: list[str] = []  # as typed
        self.role: list[str] = []
        self.nouns: list[str] = []  # all that says what they are, for a group's name
        self.person = ""  # a word such as "girl"
        self.making = ""  # an adjective that makes them no ordinary living person
        self.has_job = self.has_kind = self.is_big = False
        self.is_described = False  # by more than one noun
        self.faith: Term | None = None
        self.creature: Term | None = None
        self._rank: Term | None = None  # if that is all that they are
        self._strange: list[Word] = []  # adjectives or parts of a role, according to what follows

    def ask(self, request: Request | None) -> None:
        self.order.request = self.order.request.overlaid(request or Request())

    def carry(self, words: str) -> None:
        """Give them a thing. Each of a group has one of "crossbows"."""
        first, *rest = classed(words, self.vocabulary)
        name = spaced(rest) if first.grammar == "article" and rest else words
        is_counted = name[:1].isdecimal() or belongings.is_a_sum(self.game.definition.coin, name)
        if self.is_plural and name == words and not is_counted:
            meanings = self.vocabulary.meanings
            is_always_plural = key_of(singular(name)) not in meanings and key_of(name) in meanings
            name = name if is_always_plural else singular(name)
        thing = thing_named(self.game, name)
        is_between_them = self.is_plural and name != words and not (thing.is_weapon or "each" in words)
        self.order.things.append(thing._replace(is_shared=is_between_them))

    def take(self, words: Sequence[Word]) -> None:
        """Take a run of adjectives and nouns."""
        degree, has_a_job = "", any(word.part == "job" for word in words)
        words = words[1:] if words[1:] and words[0].key == "something" else words
        for place, word in enumerate(words, 1):
            meaning, is_last = word.meaning, place == len(words)
            is_a_thing = meaning and (meaning.is_one_being or (word.term and word.term.name == "Building"))
            is_anothers = has_a_job or any(later.is_a_being for later in words[place:])
            is_in_a_title = (
                word.is_an_adjective
                and len(words[place:]) > 2
                and spaced(words[place - 1 : place + 2]).istitle()
            )
            # A night-shift nurse is no strange thing, and a Black Horse Troop sergeant needn't be black.
            if (is_a_thing and is_anothers) or is_in_a_title:
                word, meaning = Word(word.text), None
            is_someone = self._is_more_than_a_copy(word)
            if word.template and is_last and is_someone and word.is_also_a_job:
                self._noun(singular(word.text) if self.is_plural else word.text, meaning or Meaning())
                self.order.built_on = word.template
            elif word.template and is_last:
                self.order.template = word.template
            elif word.grammar == "degree" and not meaning:
                degree += f"{word.text} "
            elif meaning and is_last and not self.nouns and (noun := self._as_a_noun(meaning)):
                self._noun(word.text, noun)
            elif meaning and word.is_an_adjective and not (is_last and self._strange):
                self._adjective(degree + word.text, meaning)
            elif meaning and not (word.is_an_adjective or word.is_strange):
                self._noun(self._one_of(word, is_last), meaning)
            elif wielded := _WIELDING.fullmatch(word.text):
                self.carry(wielded[1])
            elif word.grammar not in ("article", "joint", "mark"):
                self._strange.append(word._replace(text=degree + word.text))
            degree = degree if word.grammar == "degree" else ""
        self._strange += map(Word, degree.split())
        if self._strange:
            self._last_strange()
        self._settle_strange()

    def _is_more_than_a_copy(self, word: Word) -> bool:
        """Return whether a template's name is described, or is a rulebook's own and typed as a plain noun."""
        is_stock = any(line.startswith(f"{word.template}:") for line in self.game.definition.templates)
        is_as_listed = word.text == word.template and " " in word.text
        return (self.is_described and not (is_as_listed or self.is_plural)) or (
            is_stock and word.text.islower()
        )

    def _mark(self, term: Term | None, overruling: bool = False) -> None:
        marks, new = self.order.request.marks, set(term.marks if term else ())
        is_only_a_rank = term is not None and term.rank and self.has_job  # a bandit chief is a bandit
        self.ask(Request(sorts=(term.name,)) if term and not (is_only_a_rank and term.might >= 0) else None)
        if new & set(WALKS) and marks & set(WALKS):
            is_a_sideline = "caster" in marks and bool(new & {"scholar", "trader"})  # a wizard librarian
            marks, new = (
                (marks, new - set(WALKS)) if is_only_a_rank or is_a_sideline else (marks - set(WALKS), new)
            )
        if new & {"woman", "man"} and marks & {"woman", "man"}:
            marks, new = (marks - {"woman", "man"}, new) if overruling else (marks, new - {"woman", "man"})
        self.order.request = self.order.request._replace(marks=marks | new)

    def _adjective(self, words: str, meaning: Meaning) -> None:
        order, term, stat_for = self.order, meaning.term, self.game.generator.stat_for
        if term and archetypes.nature_of(term.marks):  # a dead astronaut
            order.is_creature, self.making = True, words
        elif term and term.name == "Talking" and not self.nouns:
            self.making = words
        else:
            (order.manner if meaning.part == "temper" else order.look).append(words)
        order.is_unarmed |= bool(term and term.name == "Unarmed")
        self.is_big |= bool(term and term.name == "Big")
        if term and term.name == "Middle-aged":
            order.age = order.age or _MIDDLE_AGE
        best = meaning.stat or (stat_for(term.best) if term and term.best else "")
        worst, might = stat_for(term.worst) if term and term.worst else "", term.might if term else 0
        if words.lower().startswith("not "):
            best, worst, might = worst, best, 0
        else:
            self._mark(term)
        order.best, order.worst, order.might = best or order.best, worst or order.worst, might or order.might

    def _as_a_noun(self, meaning: Meaning) -> Meaning | None:
        """Return the job that an adjective names when it stands alone, as "veteran" does."""
        alike = meaning.term.like if meaning.term and meaning.part == "look" else ()
        return next((self.vocabulary.meanings.get(key_of(name)) for name in alike), None)

    def _one_of(self, word: Word, is_last: bool) -> str:
        """Return a known noun in the singular, as the GM spelt it."""
        one = singular(word.text)
        if not word.key or key_of(word.text).endswith(f" {word.key}"):
            return one if self.is_plural else word.text
        if key_of(word.text) == word.key:
            is_listed_in_both = key_of(one) in self.vocabulary.meanings  # as "wolves" is
            return one if is_listed_in_both and (self.is_plural or is_last) else word.text
        return one if key_of(one) == word.key else word.key

    def _settle_strange(self) -> None:
        """Place the strange words before a noun: "gloomy" is a manner, and "gate" is part of the role."""
        self.nouns += (word.text for word in self._strange)
        for word in self._strange:
            rare = None if word.meaning or word.text.istitle() else lexicon.term_for(word.text.split()[-1])
            if rare and rare.part == "temper" and not word.is_a_participle:
                self.order.manner.append(word.text)
            else:
                self.role.append(word.text)
        self._strange = []

    def _last_strange(self) -> None:
        """Take the head's last word, which is none of our terms, by the long word list if that has it."""
        has_a_noun = bool(self.nouns or self.order.template or self.role or self.has_kind or self.person)
        length = 2 if self._strange[1:] and lexicon.term_for(spaced(self._strange[-2:])) else 1
        last, words = self._strange[-1], spaced(self._strange[-length:])
        term = self.vocabulary.meanings["object"].term if last.part in ("weapon", "thing") else None
        term = lexicon.term_for(words) if length > 1 or not term else term
        is_an_adjective = last.seems_an_adjective or bool(term and term.part in ("look", "temper"))
        is_an_object = term is not None and "thing" in term.marks and not has_a_noun
        term = term if is_an_object else lexicon.being_for(words)
        if has_a_noun and not (term or self.is_plural) and is_an_adjective:
            return
        del self._strange[-length:]
        if not (term or has_a_noun or last.meaning or lexicon.term_for(words)):
            self.order.unknown = words
        if not term or term.name == "Person":
            term = Term(name="Job", marks=() if self.has_job else ("commoner",))
        self._noun(singular(words) if self.is_plural else words, Meaning(term))

    def _noun(self, words: str, meaning: Meaning) -> None:
        term, part, before = meaning.term, meaning.part, self._strange[-1] if self._strange else Word()
        self._settle_strange()
        if before.part == "weapon" and part in ("job", "person"):  # an axe maiden
            self.carry(f"a {before.text}")
        elif before.part == "thing" and term and "trader" in term.marks:  # a potion seller
            self.order.things.append(Thing(f"stock of {plural(before.text)}"))
        master = self.vocabulary.meanings.get(key_of(re.sub("['’]s$", "", before.text)))
        if master and master.term and master.part == "creature" and "caster" in master.term.marks:
            master = self.vocabulary.meanings["necromancer" if "undead" in master.term.marks else "witch"]
        if master and master.part == "job" and term and term.rank and term.might < 0:
            self.job("", master)  # a wizard's apprentice is a lesser wizard
        elif master and master.term and "leader" in master.term.marks and part == "person":
            self.ask(Request(sorts=("Highborn",)))
        self.nouns += [] if part in ("cult", "god") or (part == "kind" and self.has_job) else [words]
        if part == "god":
            self.faith = term
            self.role.append(words.title() if words.islower() else words)
        elif part == "status":
            if term and "soldier" in term.marks:  # a hero is a warrior too
                self.job(words, Meaning(term))
            self.ask(meaning.request)
        elif part == "job":
            self.job(words, meaning)
        elif part == "person":
            self._mark(term, overruling=True)
            self.person = words
            is_plain = fold(words) in ANYONE or (term and term.name in ("Woman", "Man"))
            self.role += (
                [] if (is_plain and (self.has_job or not self.role)) or fold(words) == "person" else [words]
            )
        else:
            self._being(words, meaning)

    def job(self, words: str, meaning: Meaning) -> None:
        if fold(words) == "officer" and self.role and not _OF_THE_FORCES.search(" ".join(self.role)):
            meaning = self.vocabulary.meanings["official"]  # a planning officer
        term, order, nature = meaning.term, self.order, archetypes.nature_of(self.order.request.marks)
        is_a_rank = term is not None and term.rank
        hunts = term is not None and term.name in _HUNTERS and nature != "monster"
        # A bison is a bison rider's work, and a dragon a dragon slayer's; but a dragon may be a merchant.
        has_a_station = nature == "great" and term is not None and not _STATIONS.isdisjoint(term.marks)
        is_their_work = (nature in ("beast", "great", "thing") and not has_a_station) or hunts
        # Wolves have a leader, but only people have a sergeant.
        is_their_rank = is_a_rank and not (nature == "beast" and term and term.name == "Officer")
        if order.is_creature and is_their_work and not (is_their_rank or self.making):
            order.things += [Thing(self.role[-1])] if term and term.name == "Rider" else []
            order.is_creature, order.creature, order.size, order.tools = False, "", 0, ""
            order.request = order.request._replace(marks=order.request.marks - {*NATURES, "wild"})
            if nature == "thing":
                order.request, self.has_kind = order.request._replace(kind=""), False
            self.creature = nature = None
        is_a_high_rank = term is not None and term.rank and "commoner" not in term.marks
        is_over_others = is_a_high_rank and bool(nature or order.request.marks & {"soldier", "rogue"})
        is_only_a_rank = is_a_rank and self.has_job
        self._rank = term if is_a_rank and not (self.has_job or nature or self.has_kind) else None
        if not is_only_a_rank:
            own = meaning.request or (term and self.vocabulary.nearest(term, "job"))
            self.ask(own or (self.vocabulary.nearest(term, "kind") if term else None))
        if "".join(self.role[-1:]).lower().startswith("ex-"):  # an ex-army medic is a medic now
            order.skills = ()
        was_a_learner = order.request.sorts[-1:] == ("Student",) and " " not in "".join(self.role[-1:])
        self._mark(term)
        self.ask(Request(sorts=("Captain",)) if is_only_a_rank and is_over_others else None)
        self.has_job = True
        self.role += [words] if words else []
        if term:
            might = -1 if was_a_learner or term.might < 0 else int(is_over_others) or term.might
            order.might = order.might or (0 if order.request.pc else might)
        if term and not is_only_a_rank:
            self._train(term, nature)

    def be_among(self, followers: Word) -> None:
        """Make someone who has only a rank one of those whom it is among, as a chief of goblins is."""
        order, meaning, rank = self.order, followers.meaning, self._rank
        if not (meaning and rank) or followers.part not in ("job", "creature", "kind"):
            return
        role, nouns, self.role, self.has_job = self.role, [*self.nouns], [], False
        order.skills = ()
        order.request = order.request._replace(role="", marks=order.request.marks - {*WALKS})
        self._noun(followers.text, meaning)
        self.role, self.nouns, self.has_job = role, nouns, True
        are_fighters = order.creature or order.request.marks & {"soldier", "rogue"}
        order.might = int(bool(are_fighters) and "commoner" not in rank.marks) or rank.might

    def _train(self, job: Term, nature: str | None) -> None:
        """Give them a job's skills and tools."""
        order, fights = self.order, bool({"soldier", "rogue"} & set(job.marks))
        needs = "strength" if "soldier" in job.marks and job.best != "speed" else job.best
        # A rider who is a scout has a scout's profession, and so needs only the rider's skill.
        order.skills = (*order.skills[:-1], *split_list(job.skills), _ABILITIES[needs])
        order.leaning = self.game.generator.stat_for(job.best) if job.best else order.leaning
        order.best = order.best or order.leaning * (
            "child" in order.request.marks
        )  # who has no kit to show it
        order.powers = [job.note]
        arms = [name for name in split_list(job.has) if thing_named(self.game, name).is_weapon]
        if job.has == NOTHING:
            order.is_unarmed = True
            return
        if not nature:
            order.tools = job.has
        elif nature in ("undead", "mindless", "monster", "ghost") and "soldier" in job.marks:
            order.tools = (arms or ["Sword"])[0]
        if nature and not fights:  # its numbers are its creature's otherwise
            order.best = order.best or order.leaning
            order.things += (Thing(name) for name in split_list(job.has) if name not in arms)

    def _being(self, words: str, meaning: Meaning) -> None:
        """Take a race, a kind, a cult or a creature."""
        term, part, order = meaning.term, meaning.part, self.order
        own = meaning.request or (self.vocabulary.nearest(term, "kind") if term else None)
        if term and term.part == "creature" and term.name != "Human":
            if order.creature == "Giant":  # a giant rat
                order.might = 1
            if order.creature and not (self.making or term.name in ("Swarm", "Beast", "Monster")):
                order.request = order.request._replace(marks=order.request.marks - {*NATURES, "wild"})
            order.creature, order.size, order.is_creature = term.name, term.might, not own
            if self.has_job and "machine" in term.marks:  # a medical android keeps a medic's kit
                order.things += (thing_named(self.game, name) for name in split_list(order.tools))
            self.creature, order.tools = term, term.has
            stat_for = self.game.generator.stat_for
            order.best = order.best or (stat_for(term.best) if term.best else "")
            order.worst = order.worst or (stat_for(term.worst) if term.worst else "")
        self._mark(term)
        if not own:
            self.role.append(words)
            return
        self.has_kind |= part != "cult"
        self.ask(own)
        is_only_alike = term is not None and not self.vocabulary.is_the_games(term) and not meaning.request
        if is_only_alike or (self.role and part != "cult" and not (self.has_job or self.faith)):
            self.role.append(words)

"""Attacks that have lines or sentences of their own, as the fifth edition's do, and how many a turn has."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from gmrules import counts
from gmrules.game.conflict import Power
from gmrules.matching import split_list
from gmrules.npcs.blocks.attacks import AFFLICTIONS, DICE, KINDS_OF_HARM, Attack, as_dice
from gmrules.npcs.terms import built_in
from gmrules.plurals import singular
from gmrules.text import joined

TO_HIT = re.compile(
    r"(?i)([-+] ?\d{1,2}) ?(?:to ?)?hit\b"
    r"|(?:attack(?: roll)?: ?|to hit: ?|(?=\+\d\d?, (?:reach|range) ))([-+] ?\d{1,2})\b"
)
_KIND = r"(?:(?i:Melee|Ranged?|Thrown|Spell|Weapon|Attack|Roll|or|\b[mr]\b)[ :,/.-]*)*"
_NAME = re.compile(
    rf"(?:^|\n|[.!)] |\d: |(?i:actions:?) )([A-Z][^.:!()\n]{{0,40}}?)(?: ?\([^()]*\))?"
    rf"(?:[.:,]*\s+| \.| [-–—|] )(?:\([^()]*\) )?{_KIND}\(?$"
)
_DAMAGE = re.compile(rf"({DICE})|(?i:hit):? (\d{{1,2}}) (?![(\d])\w+ damage|\b(\d\d?) ?dmg\b(?! \(\d*d\d)")
_EXTRA = re.compile(r"\)? ?(?:\w+ )?damage,? plus (?:\d+ \()?(\d{1,2}d\d{1,3})")
_ABILITY = r"(Str|Dex|Con|Int|Wis|Cha)\w*"
_SAVE = re.compile(rf"(?i)DC ?(\d\d?) {_ABILITY} sav|{_ABILITY} saving throw: DC ?(\d\d?)")
_DAMAGE_OF_A_SAVE = re.compile(rf"({DICE})\)? ({KINDS_OF_HARM}) damage")
_IF_IT_FAILS = re.compile(
    r"(?i)^[^.]*?(?:,? or |, becoming |, taking [^.]* and |\. (?:on a fail\w*(?: save)?,|failure:) )([^.]*)"
)
_AFFLICTED = re.compile(rf"(?i)(?<!n't )(?<!n’t )(?<!not )(?<!n't knocked )\b(?:{AFFLICTIONS})\b")
# As in "Steam Breath (Recharge 6). ", which a PDF may run on from the last action
ACTION_TITLE = re.compile(
    r"(?:^|(?<=\n)|(?<=\. ))([A-Z][\w'’-]+(?: (?:of|the|[A-Z][\w'’-]+)){0,3})"
    r"(?<!Throw)(?<!Hit)(?<!Failure)(?<!Success)(?: \([^()]*\))?[.:]\s(?=[A-Z])"
)
_REACH = 260  # characters from a roll to hit in which its damage stands
_HARMS = f"damage|dmg|{KINDS_OF_HARM}"
_KIND_OF_HARM = re.compile(rf"(?i)\)? ?(?:magical )?({KINDS_OF_HARM})\b")
# Dice; or "Dmg 1-6"; or "3 damage"
_A_HARM = re.compile(
    rf"{DICE}|(?<![\w+])[dD]\d+(?:[-+]\d+\b)?|(?<=[Dd]mg )[1-9]\d?-\d\d?"
    r"|(?<![\w+-])\d\d?(?= ?(?i:dmg|damage)\b(?!:? ?\d| (?i:bonus|mod)))"
)
_SAID_BEFORE = re.compile(
    r"(?i)(?:(?P<to_hit>(?<![\w(])[-+]\d\d?)[,;:/]?|\d ?[x×]"
    r"|\b(?:attacks?|att|atk|damage|dmg|dam|hit):?) ?\(?$"
)
# As in "Spear 35 1D6+1"
_CHANCE = re.compile(r"[a-z)*] (\d?\d[05]|\d{2,3}(?=%))%?(?: \(\d+/\d+\))?,? (?:damage )?$")
_SAID_AFTER = re.compile(rf"(?i)\)? ?(?:points? (?:of )?)?(?:[a-z]+ )?(?:{_HARMS})\b")
# Of what befalls those who fail, or of what the creature itself takes
_NO_ATTACK = re.compile(
    r"(?i)\b(?:sav(?:e|es|ing)|DC|if|when|upon|takes?|heals?|regains?|extra|additional)\b"
)
_NO_NAME = re.compile(
    r"(?i)\b(?:(?:melee |ranged )?(?:weapon )?attacks?|att|atk|damage|dmg|dam|hit|weapons?|actions\b.*)$"
)
_BLOWS = {"slam", "kick", "punch", "gore", "peck", "strike", "blast", "fang", "pincer", "trample", "crush"}
# What parts the attacks of "Scimitar: +3 4DMG Crossbow +3 5DMG" or "Roars (2/turn)Claws: +4 6DMG"
_SEVERAL_TO_A_LINE = re.compile(
    r"(?<=\dDMG) (?=[A-Z(])|(?<=\)) ?(?=[A-Z][\w ]{1,20}(?:\(\w+\))?:? [-+]\d+ \d)"
)
_MOST_WORDS_IN_A_NAME, _MOST_WORDS_JOTTED = 4, 10


def _kind_of_harm(after_the_dice: str) -> str:
    found = _KIND_OF_HARM.match(after_the_dice)
    return found[1].lower() if found else ""


def _affliction_in(after_the_save: str) -> str:
    """Return the condition that comes of failing a save, such as the "prone" of "or be knocked prone"."""
    failing = _IF_IT_FAILS.match(after_the_save)
    found = _AFFLICTED.search(failing[1]) if failing else None
    return found[0].lower() if found else ""


def save_in(text: str) -> Power | None:
    """Return the saving throw that an action's text calls for, with what comes of failing it."""
    if not (save := _SAVE.search(text)):
        return None
    harm = _DAMAGE_OF_A_SAVE.search(text, save.end())
    dice = f"{harm[1].replace(' ', '')} {harm[2]}" if harm else ""
    damage = joined(", ", dice, "half" * bool(harm and re.search(r"(?i)\bhalf\b", text[harm.end() :])))
    ability, difficulty = (save[2] or save[3]).upper(), int(save[1] or save[4])
    return Power("", damage, ability, difficulty, inflicts=_affliction_in(text[save.end() :]))


def _sentences_of_attacks(text: str) -> Iterator[tuple[Attack, bool]]:
    """Yield each attack that has a roll to hit and damage, with whether it is made in melee."""
    rolls = [one for one in TO_HIT.finditer(text) if not text[: one.start()].endswith("to hit (")]
    for roll, stop in zip(rolls, (*(one.start() for one in rolls[1:]), len(text)), strict=False):
        before = text[max(0, roll.start() - 130) : roll.start()]
        within_reach = text[roll.end() : min(stop, roll.end() + _REACH)]
        after = " ".join(within_reach.split())
        names = filter(None, (_NAME.match(before, start) for start in reversed(range(len(before)))))
        name = next((one[1] for one in names if not re.fullmatch(_KIND, one[1])), "")
        is_surely_one = re.search(r"(?:^|\n)Attack\. ", before) or re.match(
            rf"[,;] {DICE}|.{{,90}}Hit:", after
        )
        name = name or (_weapon_before(before) or "Attack") * bool(is_surely_one)
        if not (name and (damage := _DAMAGE.search(after))) or "saving throw" in after[: damage.start()]:
            continue
        extra = _EXTRA.match(after, damage.end())
        dice = damage[1].replace(" ", "") if damage[1] else f"{damage[2] or damage[3]}d1"
        if more := re.match(r"\) ?([-+]) ?(\d\d?) [a-z]", after[damage.end() :]):  # as in "(1d8+1) + 3 cold"
            die, own = re.findall(r"(\w+)([-+]\d+)?", dice)[0]
            dice = f"{die}{int(own or 0) + int(more[1] + more[2]):+}"
        own_action = ACTION_TITLE.split(within_reach)[0]
        save = save_in(" ".join(own_action.split()))
        is_ranged = "Ranged" in before[-30:] and "Melee" not in before[-40:]
        remarks = joined(
            ", ",
            f"{(roll[1] or roll[2]).replace(' ', '')} to hit",
            joined(" ", "extra", extra[1], _kind_of_harm(after[extra.end() :])) if extra else "",
            "ranged" if is_ranged else "",
            _kind_of_harm(after[damage.end() :]),
            f"{save.save} save DC {save.adjustment}" if save else "",
        )
        yield Attack(name.replace(",", "").strip(), dice, 0, remarks), not is_ranged


def _mean(attack: Attack) -> float:
    dice = re.findall(r"(\d*)[dD](\d+)([-+]\d+)?", attack.damage)
    return sum(int(count or 1) * (int(sides) + 1) / 2 + int(plus or 0) for count, sides, plus in dice)


def _routine(sentence: str, attacks: Sequence[Attack], best: Attack) -> dict[str, int]:
    """Return how often a turn has each attack, by a sentence such as "It makes two claw attacks"."""

    def meant(words: str) -> str:
        wanted = {singular(word) for word in words.lower().split()}
        return next(
            (one.name for one in attacks if wanted & {singular(w) for w in one.name.lower().split()}), ""
        )

    first_choice = re.split(r" or (?=(?:it |makes |\d))|, or ", sentence)[0]
    named = (
        r"(\d+) (?:(?:melee |ranged )?attacks? )?(?:with|using|to) (?:its |his |her |their "
        r"|a )?([\w'’ -]+?)(?=,| and | or |\.|$)"
    )
    parts = re.findall(named, first_choice) + re.findall(r"(\d+) ((?:[\w'’-]+ ){1,3}?)attacks?", first_choice)
    routine: dict[str, int] = {}
    for count, words in parts:
        if name := meant(words):
            routine.setdefault(name, int(count))
    total = re.search(r"(\d+)(?: (?:[\w-]+ ){0,2}attacks|[x×])", first_choice)
    if total and (lacking := int(total[1]) - sum(routine.values())) > 0 and not routine:
        routine[best.name] = lacking
    return routine


def _in_their_routine(found: Sequence[tuple[Attack, bool]], text: str) -> list[Attack]:
    """Return attacks as often as a text's Multiattack has them."""
    firsts = {one[:2] if one.name == "Attack" else one.name: one for one, _ in reversed(found)}
    attacks = list(firsts.values())[::-1]
    several = re.search(
        r"(?i)multi-?attack(?: \([^()]*\))? ?[-.:]+\s*((?:[^.]*\.){1,3})", " ".join(text.split())
    )
    if not (attacks and several):
        return attacks
    best = max(found, key=lambda one: (one[1], _mean(one[0])))[0]
    worded = counts.in_figures(several[1].replace("twice", "two attacks").replace("once", "one attack"))
    sentences = re.split(r"(?<=\.) ", re.sub(r"\bone\b", "1", worded))
    routine = next(filter(None, (_routine(one, attacks, best) for one in sentences)), {})
    return [one._replace(times=routine.get(one.name, 0)) for one in attacks]


def in_sentences(text: str) -> list[Attack]:
    """Return the attacks of a fifth-edition block."""
    return _in_their_routine(list(_sentences_of_attacks(text)), text)


@cache
def _weapon_words() -> set[str]:
    """Return the last word of each weapon that we have a term for, and of each creature's own."""
    weapons = (name for term in built_in() if term.part == "weapon" for name in (term.name, *term.also))
    natural = (name for term in built_in() if term.part == "creature" for name in split_list(term.has))
    return _BLOWS | {singular(name.lower().split()[-1]) for name in (*weapons, *natural)}


def _weapon_in(words: str) -> str:
    return words if words and singular(words.lower().split()[-1]) in _weapon_words() else ""


def _weapon_before(text: str) -> str:
    """Return any weapon among a text's last few words."""
    return next(filter(None, map(_weapon_in, re.findall(r"[^\W\d]+", text)[:-5:-1])), "")


def _attack_in(clause: str) -> Attack | None:
    """Return the attack of a clause whose first dice stand by a weapon, a bonus or a word for harm."""
    if not (harm := _A_HARM.search(clause)) or _NO_ATTACK.search(before := clause[: harm.start()]):
        return None
    after, said = clause[harm.end() :], _SAID_BEFORE.search(before)
    lead = re.match(r"(?:(\d)[x×] )?([^\W\d][^\d:.(+|]*?)(?: [-–—] |[:.(+|\d]| -\d|$)", before)
    name = _NO_NAME.sub("", lead[2]).strip() if lead else ""
    if len(name.split()) > _MOST_WORDS_IN_A_NAME or re.search(r"\b[A-Z]{2}$", name):  # "Wolf HD" names none
        name = ""
    named_after = re.match(r" ?\(?((?:[^\W\d]+ )??[^\W\d]+)\b(?! [a-z])", after)
    weapon = _weapon_before(before) or _weapon_in(named_after[1] if named_after else "")
    is_jotted = len(clause.split()) <= _MOST_WORDS_JOTTED
    times = int(lead[1]) if lead and lead[1] else 2 * bool(re.search(r"twice|\([x×]2\)", clause))
    if chance := _CHANCE.search(before):
        return Attack(f"{name or 'blow'} {chance[1]}%", harm[0].replace(" ", "")) if name else None
    if not (said or weapon or _weapon_in(name) or (name and _SAID_AFTER.match(after))):
        return None
    to_hit = f"{said['to_hit']} to hit" if said and said["to_hit"] else ""
    dice = as_dice(harm[0].replace(" ", "")) + "d1" * harm[0].isdecimal()
    remarks = joined(", ", to_hit, _kind_of_harm(after))
    return Attack(
        _weapon_in(name) or weapon or name or "blow", dice, times, remarks, not (is_jotted or to_hit)
    )


def in_loose_lines(text: str) -> list[Attack]:
    """Return the attacks of lines in no set form, such as "Bite +5 1d6" or "It gores for 2d6 damage"."""
    clauses = re.split(
        r"\n|; |(?<=[a-z)]\.) (?=[A-Z][^.]*[a-z] [a-z])|(?<=[\d)]), (?=[A-Z])",
        _SEVERAL_TO_A_LINE.sub("\n", text),
    )
    found = list(filter(None, map(_attack_in, clauses)))
    plain = [one for one in found if not one.is_guessed]
    return _in_their_routine([(one, True) for one in plain or found[:1]], text)

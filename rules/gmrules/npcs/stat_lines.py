"""Reading a creature as adventures print it: "Bog Hound: 5 HP, 1 Armor, 12 STR, bite (d8)"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gmrules import counts
from gmrules.belongings import is_a_sum, split_count
from gmrules.character import Sheet
from gmrules.errors import UserError, quoted
from gmrules.game.instance import AnyGame
from gmrules.matching import fold, split_list
from gmrules.npcs.blocks import attacks
from gmrules.npcs.blocks.leads import LEVEL, read_lead
from gmrules.npcs.blocks.unmarked import with_commas_for_slashes, with_plain_dashes, without_markdown
from gmrules.plurals import singular
from gmrules.text import capitalised, joined, listed
from gmrules.values import MAX_NAME

MAX_LINE = 2_000
_MOST_WORDS = 5  # in the name of a thing
# Dice that go on top of a weapon's, and so are no weapon
_ADDED_DAMAGE = re.compile(
    r"(?i)(?:[,;] |^)(?:sneak attack|divine smite|hunter['’]s mark):? \(?\+?\d*d\d+\)?"
)
_SAVE = r"(?:str|dex|con|int|wis|cha) [-+]\d\d?"
_SAVES = re.compile(rf"(?i)\b(?:saves|saving throws):? ({_SAVE}(?:,? {_SAVE})*)")
_NOT_ITS_OWN = re.compile(rf"{_SAVES.pattern}|(?<=\d) \([a-z ]+ AC \d[^()]*\)")  # as in "AC 1 (bracers AC 3)"
_BOTH_WAYS = re.compile(r"\b(AC:? ?)(-?\d) ?[/(] ?([12]\d)\b\)?")
_SO_MANY_OF_EACH = re.compile(r"(?i)\bhp [1-9]x \d+(?:, [1-9]x \d+)*")
_POINTS_FOR_DICE = re.compile(r"\bHD:? ?(\d(?:[d-]\d)?) ?(?i:hp)\b(?!:? ?\d)")  # as in "HD 1-4 hp"
_AC_OF_ARMOUR = re.compile(r"\(AC:? (-?\d\d?)\b")  # which counts if no other is given
# Old-school armour by name, as in "Armour: as chain and shield", and the ascending class of each
_AS_ARMOUR = re.compile(
    r"(?i)\b(?:ac|armou?r(?: class)?|defen[cs]e):? as "
    r"(?P<worn>unarmou?red|leather|chain|mail|plate)(?: ?mail)?"
    r"(?P<shield> ?(?:and|with|plus|[+&]) ?shield)?"
)
_CLASS_OF_ARMOUR = {"leather": 12, "chain": 14, "mail": 14, "plate": 16}
_ARMED_WITH = re.compile(r"(?:(?:is|are|each) )*(?:armed with|wield(?:s|ing)) (.+)")
_REMARK = "\0"  # starts a part that goes in the notes
_NUMBER = r"[-+−]?\d{1,3}"
_CHANGE = re.compile(r"(?:d\d+)?([-+/]\d{1,3})")  # the end of "HD 2+1" or "HD 1/2"
_BRACKETS = re.compile(r"\([^()]*\)")
ABILITIES = "str|dex|con|int|wis|cha"
COMMON_HEADINGS = f"hit points|hit dice|hp|hd|ac|{ABILITIES}|wil|pow|siz|armou?r|morale|thac0|(?-i:AR|Init)"
_HEADING = re.compile(
    rf"(?i){COMMON_HEADINGS}|move|movement|speed|save|level|age|build|health|luck|sanity|damage bonus"
    r"|(?:magic|power|fatigue) points|(?-i:[A-Z/#]{1,5})"
)
_FOREIGN = re.compile(
    rf"(?i)(?<!\w)(?:(?:{COMMON_HEADINGS}):? ?{_NUMBER}|(?:{_NUMBER} ?|d\d\d? )(?:{COMMON_HEADINGS}))(?!\w)"
)
# A word with a number and nothing more, such as "Morale 7", "XP 25" or "MV 120' (40')"; or "AL Neutral".
_A_NUMBER_OF_ITS_OWN = re.compile(
    rf"(?i)[a-z][\w /]{{0,15}}:? ?{_NUMBER}\d*(?![\d ]*d\d)\b.*|(?-i:{_NUMBER} ?(?:[A-Z]{{2,5}}"
    rf"|[A-Z][a-z]{{2}}|ft)|[A-Z]{{2}}:? .*)"
    r"|(?:damage bonus|save|alignment|armou?r)\b.*"
)
# As in "Act 1d20", "INT Low"
_NO_THING = re.compile(
    r"(?:Act|INT|Move|MV|At|Sv) (?!\d+\b(?![dx]))|Mod:? [-+]|#A\b|D \(|[A-Z] [-+]\d$|\w+ stats are$"
    r"|(?i:special|tiny|small|medium|large|huge|[lnc][gne])$|(?i:that|which|who|they|it|can|wants) "
    r"|(?:[a-z]+ )?\d+ ?ft(?: \(?(?:fly|swim|climb|burrow)\b|$)"
)
_ATTACK = re.compile(r"(?i)^(?:#? ?(?:att(?:acks?)?|atk|at(?=:? \d))\b:? *)?(?:1 *[x×]? +(?=[a-z]))?")
_COMMON_LABELS = ("skills", "weapons", "weapon", "attacks", "gear", "equipment", "possessions", "spells")
_OVER_STATS = re.compile(r"(?i)\b(?:approaches|attributes|characteristics):")
# "Reckless Attack" is a trait, and counts none.
_COUNTS_ATTACKS = (
    r"d\d+(?:[-+]\d+)?/\d*d\d|[\d-]{3}/\d+-\d|\b(?:att(?:acks?)?|atk)\b(?!(?<=[a-z] attack)(?:[,.;]|$))"
    r"|#? ?\bat:? \d|\b\d ?[x×](?: [a-z]|\d+d)"
)
_THEN_A_WEAPON = re.compile(r"[,;] (?:[^\W\d][\w'’-]* ){1,5}(?:\(\d?d\d|\d?d\d+(?:[,)]|$))")
_RUNGS = "terrible|poor|mediocre|average|fair|good|great|superb|fantastic|epic|legendary"
_RUNG = rf"(?:{_RUNGS}) \(({_NUMBER})\)"
_ROMAN = ("I", "II", "III", "IV", "V", "VI")
_BOX = r"[☐□◯○O]|\[[ \d]?\]"
_CHARACTERISTICS = ("str", "con", "siz", "dex", "int", "pow", "cha", "app")
_RUN = re.compile(r"(?:[A-Za-z]+:? )?((?:[A-Z]{1,3}:? ?\d{1,3}(?: |$)){2,})(\(.*\))?")  # "SV D12 W13 (1)"


class StatLine(NamedTuple):
    sheet: Sheet  # with no name if the line gives none
    given: tuple[str, ...]  # the stats that it gives
    things: tuple[str, ...]  # possessions that the sheet has no place for
    warnings: tuple[str, ...]
    number: str = "1"  # of them, or dice, as in "4 Goblins" or "Rats (2d4)"


class _Patterns(NamedTuple):
    """What one game's stat lines look like."""

    headings: str
    stat: re.Pattern[str]  # a stat with its number, before or after it
    keys: dict[str, str]  # the stat of each folded heading
    label: re.Pattern[str]  # such as "Skills:"
    fields: dict[str, str]  # the game's own field of each folded label


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or r"\b\B"


@lru_cache(maxsize=16)
def _patterns_of(game: AnyGame) -> _Patterns:
    own_fields, own_numbers = game.fields.own_fields(), game.fields.own_numbers
    keys = {fold(name): key for key, others in game.fields.stat_headings().items() for name in others}
    keys |= {fold(name): key for key, own in game.stat_names.items() for name in (key, own)}
    keys |= {fold(name): key for key in own_numbers for name in (key, *own_fields[key])}
    keys = ({"hit points": keys["hp"]} if "hp" in keys else {}) | keys
    fields = {fold(name): key for key, own in own_fields.items() for name in (key, *own) if name not in keys}
    headings = any_of(keys)
    more = r"(?:d\d+|(?:/-?\d+)*)(?:[-+]\d+)?[*%]*(?:[- ](?:points?|pts?|boxes)\b(?: (?-i:[a-z]+))*)?"
    more += r"(?:, ?\d{1,3}(?=[,;)]|$))*(?: each\b)?"  # "hp 5, 4, 3" has one for each creature
    after = rf"(?P<first>{headings})\.? ?[:=]? ?(?P<then>{_NUMBER})(?P<more>{more})"
    # In "SAN 40 HP 15" the run ends with a number, so each number belongs to the heading before it.
    ends_in_a_number = rf"(?::? {_NUMBER} (?:{headings})\b)*+:? {_NUMBER}(?!\w)"
    before = rf"(?P<number>{_NUMBER}) ?(?P<last>{headings})(?!{ends_in_a_number})"
    bracketed = rf"(?: ?\[(?P<bracketed>{_NUMBER})\])?"
    stat = re.compile(rf"(?i)(?<![\w+-])(?:{after}{bracketed}|{before})(?!\w)")
    label = re.compile(rf"(?i)(?<!\w)({any_of((*fields, *_COMMON_LABELS))}):")
    return _Patterns(headings, stat, keys, label, fields)


def is_heading(name: str) -> bool:
    """Return whether a word such as "XP" or "Morale" heads a number in some game, and so names no skill."""
    return bool(_HEADING.fullmatch(name))


def key_for(game: AnyGame, label: str) -> str:
    """Return the stat that a label such as "Hit Points" heads in a game, or ""."""
    return _patterns_of(game).keys.get(fold(label), "")


def field_for(game: AnyGame, label: str) -> str:
    """Return the game's own field that a label such as "Skills" heads, or ""."""
    return _patterns_of(game).fields.get(fold(label), "")


def _one_by_one(found: re.Match[str]) -> str:
    """Return "hp 2x 5, 1x 6" as "hp 5, 5, 6"."""
    each = (points for times, points in re.findall(r"(\d+)x (\d+)", found[0]) for _ in range(int(times)))
    return f"hp {', '.join(each)}"


def _with_the_ascending_in_brackets(found: re.Match[str]) -> str:
    """Return "AC 5/15" as "AC 5 [15]". The two ways of counting add up to 19 or 20."""
    return f"{found[1]}{found[2]} [{found[3]}]" if int(found[2]) + int(found[3]) in (19, 20) else found[0]


def with_class_of_armour(game: AnyGame, text: str) -> str:
    """Return a text with "AC 15" for "Armour: as chain and shield", in a game of hit dice."""

    def figure(found: re.Match[str]) -> str:
        return f"AC {_CLASS_OF_ARMOUR.get(found['worn'].lower(), 10) + bool(found['shield'])}"

    return _AS_ARMOUR.sub(figure, text) if key_for(game, "ac") and key_for(game, "hd") else text


def in_figures(game: AnyGame, line: str) -> str:
    """Return a line without Markdown, and with figures for "Good (+3)", "Tier II", "½" and rows of boxes."""
    headings = _patterns_of(game).headings
    text = " ".join(_OVER_STATS.sub("", with_plain_dashes(without_markdown(line))).split())
    text = re.sub(r"(?i)(\d) ?\+ ?(?:½|1/2) ?(?:db|dm|damage bonus)\b", r"\1 (half db)", text)
    if key_for(game, "ac") and not (key_for(game, "armour") or re.search(r"(?i)\bac\b|r class", text)):
        text = re.sub(r"(?i)\b(?:armou?r|defen[cs]e|def)(:? ?[12]\d)\b", r"AC\1", text)
    text = with_class_of_armour(game, text)
    text = with_commas_for_slashes(_BOTH_WAYS.sub(_with_the_ascending_in_brackets, text))
    text = _SO_MANY_OF_EACH.sub(_one_by_one, text)
    text = _SAVES.sub(lambda found: f"Saves: {', '.join(re.findall(f'(?i){_SAVE}', found[1]))}", text)
    text = re.sub(
        r"(?i)\bmultiattack: (two|three) ", lambda found: counts.in_figures(f"Att {found[1]} "), text
    )
    text = re.sub(r"\b(XP:? ?\d{1,3}),(?=\d{3}\b)", r"\1", text)
    text = _POINTS_FOR_DICE.sub(lambda found: f"HD 0, HP {attacks.as_dice(found[1])}", text)
    text = re.sub(r"(?<=\d)×(?=[a-z]{2})", " × ", re.sub(r"(?<=[a-z])(?=\(\d*d\d)", " ", text))
    text = re.sub(r"(?<=\d)½", "", text)  # of "HD 1½", the stat holds the 1
    text = re.sub(r"½(?=[ ,;)]|$)", "1/2", text)
    text = re.sub(
        rf"\b((?i:tier|level|rank|quality)) ({any_of(_ROMAN)})\b",
        lambda found: f"{found[1]} {_ROMAN.index(found[2]) + 1}",
        text,
    )
    text = re.sub(
        rf"\b((?i:stress):?)((?: ?(?:{_BOX}))+)(?!\w)",
        lambda found: f"{found[1]} {len(re.findall(_BOX, found[2]))}",
        text,
    )
    if not re.search(rf"(?i){_RUNG}", text):
        return text
    text = re.sub(rf"(?i)^(.*?\b(?:{headings}):? )(?={_RUNG})(.*)", _rungs_as_numbers, text)
    return re.sub(
        rf"(?i){_RUNG}:?(?: at)? ((?:{headings})\b(?:(?:,|,? and) (?:{headings})\b(?!:? \d))*)",
        lambda found: ", ".join(f"{one} {found[1]}" for one in re.split(r",? and |, ", found[2])) + ",",
        text,
    )


def _rungs_as_numbers(found: re.Match[str]) -> str:
    """Put figures in a line whose headings come first, as in "Quick: Fair (+2)". Leave any other as it is."""
    return found[0] if re.search(rf"(?i){_RUNG}", found[1]) else re.sub(rf"(?i){_RUNG}", r"\1", found[0])


def _outside_things(text: str, stat: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Yield each stat in a text, but none in a thing's brackets, as in "mail (2 armour)", nor saves."""
    found = list(stat.finditer(text))
    ends = {one.end() for one in found}
    owned = [one for one in _BRACKETS.finditer(text) if len(text[: one.start()].rstrip()) not in {0, *ends}]
    owned += _NOT_ITS_OWN.finditer(text)
    return (one for one in found if not any(own.start() < one.start() < own.end() for own in owned))


def _rated(game: AnyGame, text: str) -> list[str]:
    """Return the parts of a text, such as "Prowl 2", that are a skill of the game with its number."""
    parts = re.findall(r"(?:^|(?<=[,;:.] ))[^\W\d][^\d,;:.()]{1,40} \+?\d{1,3}%?(?=[,;.]|$)", text)
    return list(filter(game.fields.takes, parts))


def _name_and_rest(game: AnyGame, text: str) -> tuple[str, str]:
    patterns = _patterns_of(game)
    first = patterns.stat.search(text)
    foreign = _FOREIGN.search(text[: first.start()] if first else text)
    found = first, foreign, patterns.label.search(text)
    starts = [one.start() for one in found if one] or [text.index(one) for one in _rated(game, text)]
    start = 0 if re.match(r"(?:AC|HD)\b", text) else min(starts, default=0)  # as in "AC special, HD 2"
    if unknown := re.search(r"(?:(?<![\w.])\d{1,2} [A-Z][A-Za-z]{1,2} ?[|,] )+$", text[:start]):
        start = unknown.start()  # another game's stats, as in "6 Vig | 15 STR"
    start = 0 if re.fullmatch(r"(?:[A-Z]{2,3} [-+]?\d+, )+", text[:start]) else start  # or "DF +1, AR 2, "
    name, rest = text[:start], text[start:]
    opening = ""  # what stands between the name and the first stat
    if name.count("(") > name.count(")"):  # as in "Toll Keeper (HP 3, cudgel d6)"
        name, _, opening = name.rpartition("(")
        rest = re.sub(r"^((?:[^()]|\([^()]*\))*)\)", r"\1, ", rest)
        if ": " in name and not LEVEL.search(name):
            before, _, after = name.rpartition(": ")
            # "Kitchen: Giant tick (HP 19" names a room first, but "Robann: Normal Man (Int 16" doesn't.
            name = before if re.match(f"(?i){ABILITIES}", rest) else after
    elif parted := re.match(r"(.+?)(?::| [-–—] )(.*\w.*)", name):
        name, opening = parted.groups()
    if LEVEL.fullmatch(opening.strip(" ,;")):
        name, opening = f"{name.strip()}, {opening}", ""
    rest = opening + rest
    return name.strip(" :.,;-–—|"), rest


def _has_enough_besides_stats(game: AnyGame, text: str) -> bool:
    """Return whether a text has two of the game's own labels, two rated skills or two other games' stats."""
    if len({re.sub(r"^d\d|[^a-z]", "", one.lower()) for one in _FOREIGN.findall(text)}) > 1:
        return True
    patterns = _patterns_of(game)
    labels = {patterns.fields.get(fold(one)) for one in patterns.label.findall(text)} - {None}
    return len(labels) > 1 or len(_rated(game, text.partition(":")[2].strip())) > 1


def _has_a_stat_and_a_weapon(patterns: _Patterns, text: str) -> bool:
    """Return whether a text, or what follows a name in it, starts as "4 HP, staff (d6)" does."""
    found = patterns.stat.search(text)
    if found and re.match(r"[,;] #AT:? \d", text[found.end() :]):  # which no item or rule has
        return True
    if not found or text[: found.start()].rstrip()[-1:] not in ("", ":", "("):
        return False
    return bool(_THEN_A_WEAPON.match(text, found.end()))


def stats_in(game: AnyGame, text: str) -> list[tuple[str, re.Match[str]]]:
    """Return each stat that a text gives, with its key; or if it has few of the game's, any game's."""
    patterns = _patterns_of(game)
    own = [
        (patterns.keys.get(fold(one["first"] or one["last"]), ""), one)
        for one in patterns.stat.finditer(_NOT_ITS_OWN.sub(lambda other: " " * len(other[0]), text))
    ]
    foreign = [(re.sub(r"[^a-z]", "", one[0].lower()), one) for one in _FOREIGN.finditer(text)]
    return own if own[1:] else foreign


def has_stats(game: AnyGame, text: str, least: int = 2, longest: int = MAX_LINE) -> bool:
    """Return whether a text gives `least` different stats of the game, or as many as the game has."""
    if len(text) > longest or not re.search(r"[\d:(]|[IV]\b", text):
        return False
    patterns = _patterns_of(game)
    text = in_figures(game, text)
    found = {patterns.keys.get(fold(one["first"] or one["last"])) for one in patterns.stat.finditer(text)}
    if len(found) >= max(1, min(least, len(game.stat_names))):
        return True
    return _has_a_stat_and_a_weapon(patterns, text) or _has_enough_besides_stats(game, text)


def read_stats(game: AnyGame, text: str) -> tuple[dict[str, str], str]:
    """Return the stats that a text gives, by key, and the text with a comma in place of each."""
    patterns, bracketed = _patterns_of(game), game.fields.bracketed_stats()
    fields: dict[str, str] = {}
    changes: dict[str, str] = {}
    for found in reversed(list(_outside_things(text, patterns.stat))):
        if not (key := patterns.keys.get(fold(found["first"] or found["last"]))):
            continue
        fields[key] = (key in bracketed and found["bracketed"]) or found["then"] or found["number"]
        change = _CHANGE.match(found["more"] or "")
        if change and (change[1][0] != "/" or found["then"] == "1"):  # "HD 8/12/16" gives three sizes
            changes[key] = change[1]
        # "HD 2+1" is kept as written too, since the stat holds only its first number.
        remark = _REMARK + found[0] if (found["more"] or "").strip("%") else ""
        text = f"{text[: found.start()]},{remark}, {text[found.end() :].lstrip(', ')}"
    for key in changes:
        fields |= game.fields.adjusted(fields, key, changes[key])
    return fields, re.sub(r"\(\s*,(.*?),\s*\)", r",\1,", text)


def _rolls_in(game: AnyGame, text: str) -> dict[str, str]:
    """Return each stat that differs among copies: dice, as in "STR 3d6+6", or a list: "hp 5, 4, 3"."""
    patterns, rolls = _patterns_of(game), {}
    for found in (one for one in _outside_things(text, patterns.stat) if one["first"]):
        key, written = key_for(game, found["first"]), (found["then"] + found["more"]).lower()
        has_an_average = re.match(r" ?\(\d+\)", text[found.end() :])
        is_dice = re.fullmatch(r"\d+d\d+(?:[-+]\d+)?", written) and key != "hd" and not has_an_average
        if key and (is_dice or re.fullmatch(r"\d+(?:, ?\d+)+", written)):
            rolls[key] = written
    return rolls


def _with_averages(game: AnyGame, text: str) -> str:
    """Return a text with a number for each stat that is dice: the average if it is printed, or the mean."""

    def figure(found: re.Match[str]) -> str:
        count, sides, plus = int(found["count"]), int(found["sides"]), int(found["plus"] or 0)
        mean = found["average"] or (count * (sides + 1) + 1) // 2 + plus
        return found[0] if key_for(game, found["label"]) == "hd" else f"{found['label']} {mean}"

    dice = r"(?P<count>\d+)d(?P<sides>\d+)(?P<plus>[-+]\d+)?(?: ?\((?P<average>\d+)\))?"
    return re.sub(
        rf"(?i)(?<![\w(])(?P<label>{_patterns_of(game).headings}):? ?{dice}(?! ?(?:damage|dmg))", figure, text
    )


def _are_out_of_100(game: AnyGame, fields: dict[str, str]) -> list[str]:
    """Return the characteristics of a percentile block, if the game rolls them on three dice."""
    usual = game.sheets.blank("").stats
    keys = [key for key in fields if key in _CHARACTERISTICS and usual.get(key, 99) < 20]
    values = [int(fields[key]) for key in keys]
    is_percentile = "siz" in keys and values[3:] and min(values) >= 15 and not any(one % 5 for one in values)
    return keys if is_percentile and sum(values) >= 35 * len(values) else []


def _are_modifiers(game: AnyGame, fields: dict[str, str]) -> list[str]:
    """Return the abilities of a block that gives only their modifiers, if the game has scores."""
    keys = [key for key in fields if key in ABILITIES.split("|")]
    is_signed = keys[2:] and all(fields[key][0] in "+-0" for key in keys)
    return keys if is_signed and game.sheets.blank("").stats.get(keys[0], 0) >= 8 else []


def _impossible(game: AnyGame, fields: dict[str, str]) -> dict[str, str]:
    """Return why the game can't hold each of some numbers. One misprint must not stop a whole book."""
    faults = {}
    for key, value in fields.items():
        try:
            game.fields.read(game.sheets.blank(""), {key: value})
        except UserError as error:
            faults[key] = str(error)
    return faults


def _is_long(part: str) -> bool:
    return len(_BRACKETS.sub("", part).split()) > _MOST_WORDS or len(part) > MAX_NAME


def _without_prose(game: AnyGame, text: str) -> tuple[str, str]:
    """Split a line into its numbers, and the sentences of description that follow or come between them."""
    patterns = _patterns_of(game)
    first, *others = re.split(r"(?<=[.!?]) (?=[A-Z])(?![^()]*\))", text)
    numbers, prose = [first], list[str]()
    for sentence in others:
        has_a_clause = "(" not in sentence and re.search(r"(?:^|, )(?:[^\W\d]+ ){2,}[^\W\d]+[,.]", sentence)
        is_worded = has_a_clause or not re.search(r"\d", sentence) or any(map(_is_long, split_list(sentence)))
        is_prose = is_worded and not (patterns.stat.match(sentence) or patterns.label.match(sentence))
        (prose if is_prose else numbers).append(sentence)
    return " ".join(numbers), " ".join(prose)


def _with_damage(found: re.Match[str]) -> str:
    return f"{found[1]} ({joined(', ', found[2].strip(), found[3] or '')})"


def _things_in(text: str) -> Iterator[str]:
    """Yield each weapon, skill or other part of a line. A weapon's damage is put in its brackets."""
    dice = r"\d*[dD]\d+(?: ?[-+] ?(?:\d*[dD]\d+|\d+\b|(?:½|1/2)?(?i:d[bm])\b|(?i:damage bonus)))*"
    text = re.sub(r"(?<=; )(?:SP|Special:) [^;()]*", r"(\g<0>)", text)  # a list of powers, and not of things
    text = re.sub(rf" \((\d+%), ({dice})[^()]*\)", r" \1 (\2)", text)  # "pistol (50%, 1D10)"
    text = re.sub(rf"\(([\w. ]{{1,12}}), damage ({dice})", r"(\2, \1", text)  # "pistol (9mm, damage 1d10)"
    text = re.sub(r"(?<=%) ?\(\d+/\d+\)", "", text)  # a half and a fifth of the chance
    text = re.sub(rf"(%|\w(?=,? damage)),? (?:damage:? )?({dice})(?: \(([^()]*)\))?", _with_damage, text)
    text = re.sub(
        r"(?<=[a-z] \()(\d\d?-\d\d?)(?: damage)?(?=[,)])", lambda span: attacks.as_dice(span[1]), text
    )
    text = re.sub(rf"(?<=[^\W\d]), (?=\({dice})", " ", text)  # "touch, (2d4)"
    text = re.sub(rf"([a-z] [-+]\d\d?)(?: to hit)?, (?={dice})", r"\1 to hit ", text)  # "club +6, 2d8+4"
    text = re.sub(r"(?<=[a-z)] [-+]) (?=\d\d? \()", "", text)  # "bite + 9 (1d8)"
    text = re.sub(r" or (?=\d ?[x×] )| and (?=\d [a-z]+ [-+]\d)", ", ", text)  # "1 × gaze or 2 × claw (1d4)"
    text = re.sub(r"\[([^\]]*\([^\]]*)\]", r"\1", text)  # "[2 × claw (1d4), 1 × bite (2d8)] or breath"
    for part in split_list(re.sub(r"\.(?: |$)| \| |(?<=[%)]) (?=[A-Z][a-z])(?![^()]*\))", ",", text)):
        if run := _RUN.fullmatch(part):
            yield from map(" ".join, re.findall(r"([A-Z]+):? ?(\d+)", run[1]))
            yield from [_REMARK + part] if run[2] else ()
        elif armed := _ARMED_WITH.fullmatch(part):
            for weapon in re.split(r" (?:and|or) (?![^()]*\))", armed[1]):
                name, *numbers = re.sub("^an? ", "", weapon).partition(" (")
                yield from _things_in(singular(name) + "".join(numbers))
        elif (pieces := re.split(r"(?<=\)) (?:or|and|[+/]) (?![^()]*\))", part))[1:]:
            yield from (thing for piece in pieces for thing in _things_in(piece))
        elif (found := attacks.in_a_part(part))[0]:
            yield from map(str, found[0])
            yield from _things_in(found[1])
        elif thing := re.sub(r"^(?:and|or) ", "", part.strip(" .:")):
            yield thing


def _with_labelled(game: AnyGame, sheet: Sheet, text: str) -> tuple[Sheet, list[str]]:
    """Fill each of the game's own fields that has a label, such as "Skills:". Return the other parts."""
    patterns = _patterns_of(game)
    # "AL Neutral" has no colon, and ends at the next comma.
    text = re.sub(
        r"\b([A-Z][A-Za-z]) ([A-Z][A-Z]?[a-z]*)(?:[,;]|$)",
        lambda found: f"{found[1]}: {found[2]}." if fold(found[1]) in patterns.fields else found[0],
        text,
    )
    unlabelled, *sections = patterns.label.split(text)
    others, filled = list(_things_in(unlabelled)), dict[str, str]()
    for label, section in zip(sections[::2], sections[1::2], strict=True):
        own, _, after = section.partition(". ")
        parts = list(_things_in(own))
        if key := patterns.fields.get(fold(label)):
            fitting = [part for part in parts if part[0] != _REMARK and game.fields.may_hold(key, part)]
            value = joined(", ", filled.get(key, ""), *fitting)
            try:
                sheet, filled[key] = game.fields.read(sheet, {key: value}), value
                parts = [part for part in parts if part not in fitting]
            except UserError:  # a name that the game doesn't know is tried as any other thing is
                pass
        others += (*parts, *_things_in(after))
    return sheet, others


def _attacks_in(text: str) -> dict[str, int]:
    """Return how many attacks a turn each weapon makes, in a line that counts them or has "Att" or "D"."""
    if not re.search(rf"(?i){_COUNTS_ATTACKS}|\b\d [a-z]+s \d*d\d", text):
        return {}
    # What follows an "or" is made in place of them.
    first_choice = re.split(r"(?<=[)\]]),? (?:or|/) (?![^()]*\))|(?i:\b(?:gear|equipment):)", text)[0]
    weapons = [_ATTACK.sub("", part) for part in _things_in(first_choice) if re.search(r"\(\d*[dD]\d", part)]
    times = {weapon: int(split_count(weapon)[1][:2]) for weapon in weapons}
    stated = re.search(r"(?i)#? ?\bAT:? (\d)\b(?! ?[x×]| [a-z])", text)
    return {weapons[0]: int(stated[1])} if stated and len(weapons) == 1 else times


def read_stat_line(
    game: AnyGame, line: str, name: str = "", notes: Sequence[str] = (), is_surely_one: bool = False
) -> StatLine | None:
    """Read one stat line, or return None if it gives no stat. `given` says which stats it has."""
    if len(line) > MAX_LINE:
        raise UserError(f"A stat line can't be over {MAX_LINE:,} characters.")
    text = in_figures(game, _ADDED_DAMAGE.sub("", line.replace(_REMARK, "")))
    notes = (*(capitalised(one.strip(",; ")) for one in _ADDED_DAMAGE.findall(line)), *notes)
    own_name, rest = ("", text) if is_surely_one else _name_and_rest(game, text)
    rest, prose = _without_prose(game, attacks.with_plain_attacks(rest))
    rolls, worn = _rolls_in(game, rest), _AC_OF_ARMOUR.search(rest)
    fields, rest = read_stats(game, _with_averages(game, rest))
    if not (fields or is_surely_one or _has_enough_besides_stats(game, text)):
        return None
    if LEVEL.fullmatch(own_name):  # whose name is its heading
        own_name = joined(": ", name.rstrip(":"), own_name)
    name, number, level, calling = read_lead((own_name or name)[:MAX_NAME])
    if level and (key := key_for(game, "level")):
        fields.setdefault(key, level)
    if worn and (key := key_for(game, "ac")):
        fields.setdefault(key, worn[1])
    warnings = []
    if percentiles := _are_out_of_100(game, fields):
        fields |= {key: str(int(fields[key]) // 5) for key in percentiles}
        warnings.append(f"{name or 'A creature'}: characteristics out of 100 are a fifth of that here.")
    if modifiers := _are_modifiers(game, fields):
        fields |= {key: str(10 + 2 * int(fields[key])) for key in modifiers}
    for key, fault in _impossible(game, fields).items():
        del fields[key]
        warnings.append(f"{name or 'A creature'}: {fault} It was left out.")
    sheet, parts = _with_labelled(game, game.sheets.blank(name), rest)
    sheet = game.fields.completed(game.fields.read(sheet, fields), fields)
    things, remarks, lacking = [], [], []
    for part in parts:
        thing = _ATTACK.sub("", part)
        is_a_number = _FOREIGN.match(thing) or _A_NUMBER_OF_ITS_OWN.fullmatch(thing)
        if part[0] in f"{_REMARK}([" or not re.search(r"[^\W\d]", thing) or _NO_THING.match(thing):
            remarks.append(part.lstrip(_REMARK))
        elif is_a_sum(game.definition.coin, thing):
            things.append(thing)
        elif is_a_number and not game.fields.takes(thing):
            lacking.append(part)
        elif _is_long(thing) or (":" in thing and not game.fields.takes(thing)):
            remarks.append(part)
        elif equipped := game.fields.with_thing(sheet, thing):
            sheet = equipped
        else:
            things.append(thing)
    sheet = game.fields.with_attacks(sheet, _attacks_in(rest))
    unplaced = listed(list(map(quoted, lacking)))
    if lacking and not is_surely_one:
        warnings.append(
            f"{name or 'A creature'}: {game.title} has no place for {unplaced}, so the notes keep it."
        )
    told = joined("\n", ", ".join((*lacking, *remarks)), prose, *notes)
    sheet = replace(sheet, role=sheet.role or capitalised(calling), notes=told, rolls=rolls)
    return StatLine(sheet, tuple(fields), tuple(things), tuple(warnings), number)


def armed_with(game: AnyGame, sheet: Sheet, made: Sequence[attacks.Attack]) -> Sheet:
    """Return a sheet with some attacks, or as it is if the game has no weapons."""
    clause, armed = attacks.as_a_clause(made), sheet
    for thing in _things_in(clause):
        armed = game.fields.with_thing(armed, _ATTACK.sub("", thing)) or armed
    armed = game.fields.with_attacks(armed, _attacks_in(clause))
    return armed if game.fields.is_armed(armed) else sheet

"""Glorantha behind the shared protocol."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from gmrules.character import DAMAGE, Description, Fighter, Finding, Vitals
from gmrules.content import Item, NameList, PhraseList, read_items
from gmrules.dice import Dice
from gmrules.dice.sources import enumerate_rule
from gmrules.errors import UserError
from gmrules.exchange import Blow, Result, Step
from gmrules.game import Game, Option
from gmrules.generation import Randomness, Request
from gmrules.glorantha import (
    checker,
    conflict,
    constants,
    description,
    generator,
    magic,
    reference,
    skills,
    spirit,
)
from gmrules.glorantha.character import POW_LOST, Gloranthan, GloranthanSheet, KnownSkill, current_pow
from gmrules.glorantha.content import BattleSpell, Cult, Profession, Race, RuneSpell, Skill, Trait
from gmrules.glorantha.declaration import Conflict, Stance
from gmrules.glorantha.phrases import PHRASES
from gmrules.matching import find, matches, split_list, whole_number
from gmrules.reference import Topic

_OPPONENTS_TRIED = 150


class Glorantha(Game[GloranthanSheet, Conflict]):
    id = "glorantha"
    title = "Glorantha by email"
    sheet_type = GloranthanSheet
    declaration_type = Conflict
    content_kinds = (Race, Profession, Cult, Skill, BattleSpell, RuneSpell, Trait, NameList, PhraseList)
    stat_names = constants.STATS
    switches = (reference.NARROW,)
    clock = ("round",)
    has_rests = True
    locks = generator.LOCKS
    own_fields = description.OWN_FIELDS
    blank_tick_boxes = 15
    example_order = "six trollkin"
    harm_title = "Wounds"
    blank_boxes = (
        ("Skills: 2 primary, 6 secondary", 5),
        ("Cult and magic", 4),
        ("Virtues and flaws", 3),
        ("Life", 4),
    )
    stat_headings: ClassVar = {
        "phs": ("physique", "phys", "phy"),
        "con": ("constitution",),
        "prc": ("perception", "per", "perc"),
        "pow": ("power",),
        "dex": ("dexterity",),
        "cha": ("charisma", "chr"),
        "rank": ("rnk",),
    }
    options = (
        Option("skill", "S", "the skill that both use; by default each uses their best weapon"),
        Option("against", "S", "B's skill, if it is not the same"),
        Option("tactics", "N", "a modifier to A's prowess"),
        Option("con", "", "make it a Con contest"),
        Option("spell", "", "A casts a spell against B"),
        Option("cast", "SPELL", "A casts this spell, which they know, on B"),
        Option("spirit", "", "one round of spirit combat"),
    )
    phrases = PHRASES
    unnamed_subject = "a spell"

    @classmethod
    def own_content(cls) -> list[Item]:
        return read_items(constants.read_table("races.toml"), [Race])

    def blank(self, name: str) -> GloranthanSheet:
        human = self.content.by_id(Race, "human-normal")
        return GloranthanSheet(name=name, stats=dict.fromkeys(constants.STATS, 3), race=human)

    def _with_own_fields(self, sheet: GloranthanSheet, fields: Mapping[str, str]) -> GloranthanSheet:
        return description.with_fields(self.content, sheet, fields)

    def with_fields(self, sheet: GloranthanSheet, fields: Mapping[str, str]) -> GloranthanSheet:
        sheet = super().with_fields(sheet, fields)
        return description.with_spells(self.content, sheet, fields["spells"]) if "spells" in fields else sheet

    def _own_fields_of(self, sheet: GloranthanSheet) -> dict[str, str]:
        return description.fields_of(sheet)

    def _generate(
        self, request: Request, randomness: Randomness, keep: GloranthanSheet, held: set[str]
    ) -> GloranthanSheet:
        return generator.generate(self.content, self.unsuitable, request, randomness, keep, held)

    def choices(self) -> dict[str, list[str]]:
        kinds: dict[str, type[Item]] = {"race": Race, "role": Profession, "cult": Cult}
        named = {field: sorted(item.name for item in self.content.all(kind)) for field, kind in kinds.items()}
        return named | {"rank": [str(rank) for rank in range(1, 13)], "kind": ["Mortal", "Spirit"]}

    def nouns(self) -> dict[str, Request]:
        return generator.nouns(self.content)

    def check(self, sheet: GloranthanSheet) -> list[Finding]:
        found = checker.check(sheet)
        if sheet.race and sheet.pc and sheet.race.id in self.unsuitable:
            found.append(
                Finding("race", f"{sheet.race.name} is ticked as unsuitable for this campaign", fault=False)
            )
        for field, own in (("race", sheet.race), ("cult", sheet.cult)):
            if own and self.content.by_id(type(own), own.id) not in (None, own):
                found.append(
                    Finding(field, f"{own.name} has been edited since: pick it again to update", fault=False)
                )
        return found

    def points(self, sheet: GloranthanSheet) -> int:
        return sheet.points

    def budget(self, sheet: GloranthanSheet) -> int | None:
        return constants.BUDGET if sheet.pc else None

    def derived(self, sheet: GloranthanSheet) -> dict[str, int]:
        return {
            key: getattr(sheet, key)
            for key in ("resilience", "battle_credits", "rune_credits", "minimum_age")
        }

    def extra_json(self, sheet: GloranthanSheet) -> dict[str, Any]:
        fields = description.fields_of(sheet)
        return {
            "race": sheet.race and sheet.race.name,
            "cult": sheet.cult and sheet.cult.name,
            **{key: split_list(fields[key]) for key in (*constants.TIER_DROP, "traits", "spells")},
            **{key: getattr(sheet, key) for key in ("priest", "lord", "spirit", "age", "history")},
        }

    def stats_in_play(self, sheet: GloranthanSheet) -> tuple[str, ...]:
        return ("pow",) if sheet.spirit else tuple(constants.STATS)

    def advanced(self, sheet: GloranthanSheet, stat: str, amount: int) -> GloranthanSheet:
        gained = {**sheet.gained, stat: sheet.gained.get(stat, 0) + amount}
        return replace(
            super().advanced(sheet, stat, amount), gained={key: n for key, n in gained.items() if n}
        )

    def capacity(self, sheet: GloranthanSheet) -> int:
        return max(0, sheet.stats["pow"] if sheet.spirit else sheet.resilience)

    def harm_track(self, sheet: GloranthanSheet) -> str:
        return POW_LOST if sheet.spirit else DAMAGE

    def kind_of(self, sheet: GloranthanSheet) -> str:
        return "spirit" * sheet.spirit

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        armed = [
            p.name
            for p in self.content.all(Profession)
            if any(s.combat for s in self.content.several(Skill, p.skills[:2]))
        ]
        request = request._replace(role=request.role or randomness.fresh(armed))
        model = self.generate(
            request._replace(rank=request.rank or randomness.random.randint(2, 3)), randomness
        )
        if model.race is None:
            return request
        return request._replace(
            race=model.race.name, rank=model.rank, cult=model.cult.name if model.cult else ""
        )

    def summary(self, sheet: GloranthanSheet) -> str:
        return description.summary(sheet)

    def describe(self, fighter: Gloranthan) -> Description:
        return description.describe(fighter)

    def reminders(self, fighter: Gloranthan) -> list[str]:
        drained = [f"Pow {current_pow(fighter)}"] * bool(fighter.track(POW_LOST))
        return drained + (fighter.sheet.race.flaw_words if fighter.sheet.race else [])

    def harm_words(self, vitals: Vitals) -> str:
        return f"wounds {vitals.damage}/{vitals.capacity}"

    def health_words(self, fighter: Gloranthan) -> str:
        vitals = self.vitals(fighter)
        return f"Pow {vitals.left}/{vitals.capacity}" if fighter.sheet.spirit else self.harm_words(vitals)

    def effect_words(self, track: str, amount: int, total: int | None, exact: bool) -> str:
        if track == DAMAGE and amount > 0:
            return f"takes a wound of {amount}" if exact else "is wounded"
        if track == DAMAGE:
            return f"heals {-amount} of their wounds" if exact else "heals"
        if track == POW_LOST:
            return "has their Pow back" if amount < 0 else f"loses {amount} Pow" if total is not None else ""
        if total is None:
            return ""
        spell = track.partition(":")[2]
        return f"has spent {spell}" if amount > 0 else f"has {spell} again"

    def rest(self, fighters: Collection[Gloranthan]) -> Result:
        living = (f for f in fighters if not any(c.out and not c.until for c in f.conditions))
        return Result("rest", effects=tuple(effect for fighter in living for effect in magic.rest(fighter)))

    def _skill(self, typed: str, *fighters: Gloranthan) -> KnownSkill:
        own = {skill.name: skill for fighter in reversed(fighters) for skill in fighter.sheet.skills}
        listed = {
            skill.name: skills.learn(self.content, skill.name, None) for skill in self.content.all(Skill)
        } | own
        held = matches(typed, own.values(), lambda skill: (skill.name,))
        exact = any(name.casefold() == typed.casefold() for name in listed)
        return (
            held[0]
            if len(held) == 1 and not exact
            else find(typed, listed.values(), lambda s: (s.name,), "skill")
        )

    def declare(self, attacker: Gloranthan, defender: Gloranthan, **options: str | bool) -> Conflict:
        plain = Conflict(attacker=attacker.id, defender=defender.id)
        magical = options.get("spell") or options.get("cast")
        mundane = any(options.get(key) for key in ("skill", "against", "tactics", "con"))
        if sum(map(bool, (magical, mundane, options.get("spirit")))) > 1:
            raise UserError("An exchange is a contest of skill, a spell or spirit combat, not more than one.")
        if options.get("cast"):
            names = {spell.name for spell in attacker.sheet.spells}
            cast = find(
                str(options["cast"]), sorted(names), lambda name: (name,), f"spell of {attacker.sheet.name}'s"
            )
            return replace(plain, mode="spell", spell=cast)
        if magical:
            return replace(plain, mode="spell")
        if options.get("spirit") or (not mundane and (attacker.sheet.spirit or defender.sheet.spirit)):
            return replace(plain, mode="spirit")
        first = self._skill(str(options["skill"]), attacker, defender) if options.get("skill") else None
        second = self._skill(str(options["against"]), defender) if options.get("against") else first
        if second is first and first and first.combat and not skills.known(defender.sheet, first.name):
            second = None  # nobody parries with a weapon that they don't have
        return replace(
            plain,
            mode="con" if options.get("con") else "contest" if first and first.combat is False else "fight",
            first=Stance(
                first.name if first else "", tactics=whole_number(str(options.get("tactics") or 0), "Tactics")
            ),
            second=Stance(second.name if second else ""),
        )

    def resolve(self, declaration: Conflict, fighters: Mapping[int, Gloranthan], dice: Dice) -> Step:
        if declaration.mode in ("fight", "con", "contest", "task"):
            return Step(
                conflict.resolve(self.content, declaration, fighters, dice, self.house_rules["narrow"])
            )
        return spirit.resolve(declaration, fighters, dice)

    def chances(self, declaration: Conflict, fighters: Mapping[int, Gloranthan]) -> dict[str, Fraction]:
        if (
            declaration.mode == "spirit"
            and declaration.length != "round"
            and declaration.defender is not None
        ):
            return spirit.ending_chances(
                fighters[declaration.attacker], fighters[declaration.defender], declaration.length
            )
        found = enumerate_rule(lambda dice: self.resolve(declaration, fighters, dice).result.outcome)
        return {outcome: found.get(outcome, Fraction(0)) for outcome in conflict.OUTCOMES}

    def outlook(self, declaration: Conflict, fighters: Mapping[int, Gloranthan]) -> dict[str, dict[str, Any]]:
        if declaration.mode != "spirit":
            return {}
        return {
            "until_escape": self.chances(replace(declaration, length="escape"), fighters),
            "to_the_end": self.chances(replace(declaration, length="end"), fighters),
        }

    def blows(self, attacker: Gloranthan, defender: Gloranthan) -> list[Blow]:
        """To be beaten, or destroyed, is to be out of the fight, so it counts as all the damage there is."""
        declared = replace(self.declare(attacker, defender), length="end")
        pair = {attacker.id: attacker, defender.id: defender}

        def harm(dice: Dice) -> tuple[int, ...]:
            result = self.resolve(declared, pair, dice).result
            out = {who for who, condition in result.conditions if condition.out}
            wounds = {e.who: e.amount for e in result.effects if e.track == DAMAGE}
            return tuple(self.capacity(pair[who].sheet) if who in out else wounds.get(who, 0) for who in pair)

        return [Blow(chance, row[0], row[1]) for row, chance in enumerate_rule(harm).items()]

    def opponent(
        self, fighter: Gloranthan, wanted: float, randomness: Randomness
    ) -> tuple[GloranthanSheet, float]:
        """The margin table allows only 0, 1/6, 1/2, 5/6 and 1, so this finds the nearest of those."""
        request = Request(kind="spirit" * fighter.sheet.spirit)
        nearest = min(abs(wanted - reachable) for reachable in (0, 1 / 6, 1 / 2, 5 / 6, 1))
        attempts: list[tuple[GloranthanSheet, float]] = []
        while len(attempts) < _OPPONENTS_TRIED and not (
            attempts and abs(attempts[-1][1] - wanted) <= nearest + 1e-9
        ):
            rank = randomness.random.randint(
                1, min(generator.MAX_RANK, max(fighter.sheet.rank, current_pow(fighter)) + 4)
            )
            try:
                foe = Fighter(-1, self.generate(request._replace(rank=rank), randomness))
            except UserError:  # content without cults allows no Rank above 6
                foe = Fighter(-1, self.generate(request, randomness))
            found = self.chances(self.declare(fighter, foe), {fighter.id: fighter, foe.id: foe})
            attempts.append((foe.sheet, float(found[conflict.WINS] + found[conflict.WINS_WOUNDED])))
        return min(attempts, key=lambda attempt: abs(attempt[1] - wanted))

    def reference(self) -> list[Topic]:
        return reference.topics(self.content, self.house_rules)

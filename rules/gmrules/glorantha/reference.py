"""Glorantha's rules and rulings in words, with tables drawn from the data that the rules use."""

from collections.abc import Mapping
from itertools import groupby

from gmrules.content import Content
from gmrules.glorantha import conflict
from gmrules.glorantha import constants as t
from gmrules.glorantha.content import BattleSpell, Cult, Profession, Race, RuneSpell, Skill, Trait
from gmrules.random_tables import spans_in_words
from gmrules.reference import RuleText, Switch, Topic, rule, ruling, switch_ruling

NARROW = Switch(
    "narrow",
    "Ahead by 1 in a conflict",
    {
        "nested": "The favourite is hurt half the time, counting the one time in six that they lose.",
        "separate": "The favourite wins wounded half the time, and loses one time in six besides.",
    },
)
OUTCOME_WORDS = dict(
    zip(conflict.OUTCOMES, ("wins clean", "wins wounded", "loses, wounding", "loses"), strict=True)
)


def _by_face(outcomes: tuple[str, ...]) -> str:
    runs = [
        (outcome, [face for face, _ in run])
        for outcome, run in groupby(enumerate(outcomes, 1), lambda p: p[1])
    ]
    return "d6: " + "; ".join(
        f"{spans_in_words([(faces[0], faces[-1])])} {OUTCOME_WORDS[outcome]}" for outcome, faces in runs
    )


def _conflict_topics(narrow: str) -> list[Topic]:
    return [
        Topic(
            "Conflict",
            (
                rule(
                    "Prowess is Phs or Dex, whichever fits, plus the skill's level and the "
                    "GM's tactical modifier."
                ),
                rule(
                    "Two ahead wins. One ahead is wounded 50% of the time and loses 17%. "
                    "When level, the GM judges "
                    "the tactics or rolls."
                ),
                switch_ruling(NARROW, narrow),
            ),
            (
                ("Margin", "The first named"),
                ("Ahead by 2+", "wins, with no roll"),
                ("Ahead by 1", _by_face(conflict.NARROW[narrow])),
                ("Level", _by_face(conflict.LEVEL)),
            ),
        ),
        Topic(
            "Wounds and gangs",
            (
                rule(
                    "Resilience is Phs + Con. Fighting defensively can turn a level fight into a Con contest."
                ),
                ruling(
                    "The loser is wounded and beaten: "
                    "they yield, flee, drop or die as the GM says, or fight on."
                ),
                ruling(
                    "A wound is as deep as the striker's Phs, with any strength virtue. "
                    "Wounds that reach resilience "
                    "put anyone down, and do nothing else. Armour is tactics; healing is the GM's word."
                ),
                ruling(
                    f"In a gang the best fights, at +1 a helper up to +{t.MAX_HELP}. "
                    "The GM says who is wounded."
                ),
                ruling(
                    "A Con contest uses Con as both sides' stat. "
                    "Other skills use their own stat and wound nobody. "
                    "An unopposed task is set against a difficulty."
                ),
            ),
        ),
        Topic(
            "Spells and spirits",
            (
                rule(
                    "A spell overcomes a target of lower Pow, fails against higher, and is "
                    "even odds against equal."
                ),
                rule(
                    "The higher Pow wins a round of spirit combat. "
                    "The loser drops 1 temporary Pow and may try to break "
                    "off. At Pow 0 they are destroyed, and the winner rolls for a power raise."
                ),
                ruling(
                    "Current Pow counts. When it is equal, 1–3 on a d6 favours the first named. "
                    "Breaking off takes 4+."
                ),
                ruling(
                    "A power raise adds 1 Pow if a d6 beats permanent Pow, up to one above the racial range."
                ),
                ruling(
                    "Casting costs no Pow, and a spell's modifier lasts the fight. "
                    "A rest brings back temporary Pow "
                    "and reusable rune spells. A one-use spell is gone for good."
                ),
                ruling("A spirit needs only a name and Pow."),
            ),
        ),
    ]


def _character_topics() -> list[Topic]:
    ranks = [
        (f"{n}{more}", row["status"], *(f"{row[tier]}%{more}" for tier in t.TIER_DROP))
        for n, row in enumerate(t.RANKS, 1)
        for more in [("+" if n == len(t.RANKS) else "")]
    ]
    return [
        Topic(
            "Rank and skills",
            (
                rule(
                    "Choose 2 primary skills (level = Rank), 6 secondary (Rank − 1) and any "
                    "tertiary (Rank − 3). Later "
                    "tertiaries need the GM's leave. Any other skill is at its base, plus bonuses."
                ),
                ruling(
                    "Base is 1 if anyone can try, 0 if it takes training, and no level is lower. "
                    "A virtue or flaw "
                    "can change a named skill."
                ),
            ),
            (("Rank", "Typical status", "Primary", "Secondary", "Tertiary"), *ranks),
        ),
        Topic(
            "Priests and runelords",
            (
                rule(
                    f"A runepriest needs Pow {t.PRIEST_POW}, the cult's skills and a test; "
                    "some cults ordain at Rank 1. "
                    "Unless also a runelord, a priest uses Dex skills at no more than their Dex."
                ),
                rule(
                    f"A runelord needs Pow {t.LORD_POW}, mastery of the cult's five skills (best "
                    "put among the chosen "
                    f"eight) and a test. Only these two offices pass Rank {t.HIGHEST_LAY_RANK}."
                ),
                ruling(f"Mastery is {t.MASTERY}%. A test is a box that the GM ticks, even at creation."),
            ),
        ),
        Topic(
            "Starting magic",
            (
                rule(
                    "Battle credits go by Rank + Cha; "
                    f"each buys {t.SHILLINGS_PER_CREDIT}sh at the cult's prices, and "
                    "its free spells are extra. Rune credits go by Rank, then add Cha and subtract Pow."
                ),
                ruling(
                    "Both tables carry on as triangular numbers. "
                    "Credits stop at 0, and Rank 1 has no rune credits."
                ),
            ),
            (
                ("Rank + Cha", "Battle credits", "Rank", "Rune credits"),
                *(
                    (
                        str(n + 2),
                        str(t.battle_credits(n + 2)),
                        str(n),
                        str(t.rune_credits(n)) if n > 1 else "none",
                    )
                    for n in range(1, 13)
                ),
            ),
        ),
        Topic(
            "Rune spell prices",
            (
                rule(
                    f"Only a priest with Pow {t.PRIEST_POW}+ reuses a spell, and only one that the "
                    "cult has as reusable. "
                    "More come from sacrificing permanent Pow, or from a god."
                ),
                ruling("A sacrifice costs 1 Pow for each point of the spell."),
            ),
            (
                ("Size", "Reusable, own cult", "One-use or traded", "One-use and traded"),
                *((f"{n} pt", *map(str, prices)) for n, prices in enumerate(t.RUNE_PRICES, 1)),
            ),
        ),
        Topic(
            "Building a character",
            (
                rule(
                    "The stats are Physique, Constitution, Perception, Power, Dexterity, Charisma and Rank."
                ),
                rule(
                    f"{t.BUDGET} points pay for stats and the race's own virtues and flaws. "
                    "One stat may be one outside "
                    f"its range. Up to {t.MAX_TRAITS} more virtues and flaws are optional."
                ),
                rule(
                    "The chaotic may take chaos features, and some cults give gifts. "
                    "The GM picks the bad feature or "
                    "geas that balances each."
                ),
                rule("A life history runs to age 20, and 5 more for each Rank above 3."),
                ruling(
                    "A point of any stat costs 1, and none is below 1. "
                    "Optional virtues cost 1 to 3, and flaws pay "
                    "that back. A balanced pair counts as one."
                ),
                ruling(
                    "Budget, age and starting credits bind player characters at creation. "
                    "NPCs keep to their ranges, "
                    "with no budget. Advancement in play is logged."
                ),
                ruling("A strength virtue changes feats of strength and wound depth only."),
                ruling(
                    "The GM ticks the races that don't suit the campaign; "
                    "random player characters avoid them."
                ),
            ),
            on_screen=False,
        ),
    ]


def _content_topics(content: Content) -> list[Topic]:
    def listing(title: str, header: tuple[str, ...], rows: list[tuple[str, ...]]) -> Topic:
        mark = RuleText(
            "Content", "Not in the rules: starter content written for gmscreen, or your own. Edit it freely."
        )
        return Topic(title, (mark,), (header, *rows), on_screen=False)

    races = [
        (
            race.name,
            *map(race.range_words, t.RACIAL_STATS),
            race.trait_words,
        )
        for race in content.all(Race)
    ]
    return [
        Topic(
            "Races",
            (
                rule("Each race has a range for six stats, and virtues and flaws that it must take."),
                ruling("Horse strength +2 costs 2 points."),
            ),
            (("Race", *map(str.capitalize, t.RACIAL_STATS), "Virtues and flaws"), *races),
        ),
        listing(
            "Skills",
            ("Skill", "Stat", "Base", "Use"),
            [(s.name, s.stat.capitalize(), str(s.base), s.text) for s in content.all(Skill)],
        ),
        listing(
            "Professions",
            ("Profession", "About", "Skills"),
            [(p.name, p.text, ", ".join(p.skills)) for p in content.all(Profession)],
        ),
        listing(
            "Cults",
            ("Cult", "About", "Runelord skills", "Reusable spells"),
            [(c.name, c.text, ", ".join(c.lord_skills), ", ".join(c.reusable)) for c in content.all(Cult)],
        ),
        listing(
            "Battle spells",
            ("Spell", "Price", "Prowess", "Effect"),
            [(s.name, f"{s.price:,}sh", f"{s.modifier:+}", s.text) for s in content.all(BattleSpell)],
        ),
        listing(
            "Rune spells",
            ("Spell", "Points", "Prowess", "Effect"),
            [(s.name, str(s.points), f"{s.modifier:+}", s.text) for s in content.all(RuneSpell)],
        ),
        listing(
            "Virtues and flaws",
            ("Name", "Kind", "Points", "Effect"),
            [(v.name, v.kind, str(v.cost), v.text) for v in content.all(Trait)],
        ),
    ]


def topics(content: Content, house_rules: Mapping[str, str]) -> list[Topic]:
    return [*_conflict_topics(house_rules["narrow"]), *_character_topics(), *_content_topics(content)]

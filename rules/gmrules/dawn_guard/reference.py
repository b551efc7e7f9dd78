"""Dawn Guard's rules and rulings in words, with tables worked out by the rules themselves."""

from collections.abc import Mapping

from gmrules.dawn_guard import character as c
from gmrules.dawn_guard.syllables import syllables
from gmrules.dice.checks import success_chance, verdict_chances
from gmrules.dice.exact import percent
from gmrules.reference import Switch, Topic, rule, ruling, switch_ruling

BANDS = ("Breath", "Touch", "Whites", "Shout", "Shape")
CONTEST = Switch(
    "contest",
    "What is rolled against in a contest",
    {
        "value-plus-stat": "On Loach and Tarentino, the attacker rolls against combat value + stat and the "
        "defender against defence value + stat. Lynch stays d6 + stat.",
        "stat-only": "Both sides roll on their stat, and nothing else.",
        "value-only": "Both sides roll on their combat or defence value instead of a stat.",
    },
)
TOP_ROLL = Switch(
    "top-roll",
    "Whether a side can be too good to fail",
    {
        "counts": "The highest roll is like any other, so a high enough target can't be missed: "
        "Body 8 attacks on 12 or less.",
        "fails": "In a contest, the highest Loach or Tarentino roll always fails.",
    },
)
BREACH = Switch(
    "breach",
    "What a breach of metaphor does",
    {
        "closer-and-stronger": "A breach gives the thing 1 Reality, which adds to its damage until the GM "
        "lowers it. If it is in the scene, it comes one band closer.",
        "log-only": "A breach is written in the log, and changes nothing else.",
    },
)


def _odds_row(number: int) -> tuple[str, ...]:
    lynch = verdict_chances("lynch", number)
    plain = (percent(success_chance(kind, number)) for kind in ("loach", "tarentino"))
    return (
        str(number),
        *plain,
        *(percent(lynch.get(verdict, 0)) for verdict in ("success", "twist", "disaster")),
    )


def topics(house_rules: Mapping[str, str]) -> list[Topic]:
    priced = ", ".join(f"{name} {syllables(name)}" for name in ("gun", "katana", "GPS", "AK-47"))
    return [
        Topic(
            "The three rolls",
            (rule("The GM picks the roll by asking which kind of film the deed belongs in."),),
            (
                ("Roll", "When", "Dice", "Result"),
                ("Loach", "Kitchen-sink drama: the player could do it", "2d4", "Success on the stat or less"),
                (
                    "Tarentino",
                    "Action film: possible, but not for the player",
                    "2d6",
                    "Success on the stat or less",
                ),
                (
                    "Lynch",
                    "Surrealism: maybe nobody can",
                    "d6 + stat",
                    "10+ success; 7–9 success with a twist; 6 or less, very wrong",
                ),
            ),
        ),
        Topic(
            "Chance of success",
            (rule("Read across from the stat, or from the target in a contest."),),
            (
                ("Stat", "Loach", "Tarentino", "Lynch 10+", "7–9", "6−"),
                *map(_odds_row, range(c.HUMAN_LIMIT + 1)),
            ),
        ),
        Topic(
            "Contests",
            (
                rule("When two living things are opposed, each rolls, with a stat added."),
                switch_ruling(CONTEST, house_rules["contest"]),
                switch_ruling(TOP_ROLL, house_rules["top-roll"]),
                ruling(
                    "The GM names each side's roll and stat: "
                    "Tarentino and Body unless the story says otherwise."
                ),
            ),
            (
                ("", "Defender fails", "Defender succeeds"),
                (
                    "Attacker succeeds",
                    "Hit. It happens; damage is what the attacker's dice show.",
                    "Choice. The defender takes it, or lets the attacker name a lesser result.",
                ),
                (
                    "Attacker fails",
                    "Bloodbath. The GM deals damage all round, chaos, or both.",
                    "Counter. No effect, and the defender attacks straight away.",
                ),
            ),
        ),
        Topic(
            "Settling a contest",
            (
                ruling(
                    "Damage is the dice without the stat. A contest may be about something other than damage."
                ),
                ruling("A Lynch 7–9 on either side is a success, and the GM adds a twist."),
                ruling(
                    "What is named in a Choice stays on the defender as a condition. An NPC may be set to "
                    "always take the damage."
                ),
                ruling("In a Bloodbath each takes the other's dice, unless the GM deals it differently."),
                ruling(
                    "A counter is an extra attack and can be countered in turn. Play then carries on from "
                    "whoever attacked first."
                ),
                ruling(
                    "The instigator goes first and newcomers last. The downed are skipped, and the GM may "
                    "reorder anyone."
                ),
            ),
        ),
        Topic(
            "Time and distance",
            (
                rule("A deed lasts a panel, a page or an issue: whatever a comic would give it."),
                ruling(
                    "One round is one panel: a move and an action each. The GM says when a page turns or an "
                    "issue ends, and a condition can last until then."
                ),
                rule(
                    f"From near to far the bands are {', '.join(BANDS)}. "
                    "In a panel you move as many as your speed."
                ),
                ruling("Bands are measured from the party. They are advice, and forbid nothing."),
            ),
        ),
        Topic(
            "Metaphor",
            (
                rule(
                    "Players must speak of strange things in everyday metaphor. "
                    "To describe one plainly, or fix "
                    "its time, place, form or habits, makes it more real, more dangerous and nearer."
                ),
                ruling("Only the GM sees a thing's true description. Players always get the metaphor."),
                switch_ruling(BREACH, house_rules["breach"]),
            ),
        ),
        Topic(
            "Characters",
            (
                rule(
                    f"Body, Mind and Soul: {c.AVERAGE} is average, 8 very good, {c.HUMAN_LIMIT} "
                    "the most a human has."
                ),
                rule(
                    f"{c.BUDGET} points buy stats and unusual equipment, at a point a syllable. "
                    "Whatever is in "
                    "the player's own pockets is free."
                ),
                rule(
                    f"Health is (Body + Soul) × {c.HEALTH_PER_POINT}. "
                    f"Combat value is {c.COMBAT} and defence value "
                    f"{c.DEFENCE}. Speed is 1, or 2 with Body {c.FAST_BODY} or more."
                ),
                ruling(
                    "At 0 health a character is down. Healing is whatever the GM says. Changing a stat keeps "
                    "the damage taken."
                ),
            ),
        ),
        Topic(
            "Equipment and NPCs",
            (
                ruling(f"Count syllables as you would say them: {priced}. The GM can correct a count."),
                ruling(
                    "Equipment adds nothing to a roll. It makes a deed possible, or earns an easier roll."
                ),
                ruling(
                    "A stat may be 0, but not Body and Soul together. Spare points are a note; "
                    "too many, a fault."
                ),
                ruling(
                    f"An NPC may have its own budget, stats above {c.HUMAN_LIMIT}, and its own health (up to "
                    f"{c.MAX_HEALTH:,}), combat and defence. A minion has {c.MINION_HEALTH} health."
                ),
            ),
            on_screen=False,
        ),
        Topic(
            "Forecasts",
            (
                ruling(
                    "A duel forecast has the first named attack first and turns alternate. "
                    "Every Choice is taken "
                    "as damage, and in every Bloodbath each takes the other's dice."
                ),
            ),
            on_screen=False,
        ),
    ]

"""`roll` and `odds`. Without a campaign these load neither Qt nor SQLAlchemy."""

from argparse import Namespace

from gmrules.dice import NotationError, in_words, odds, parse, roll
from gmrules.dice.checks import VERDICTS
from gmrules.dice.exact import percent
from gmrules.dice.remarks import pointless
from gmrules.dice.sources import dice_from
from gmscreen.cli.parsing import Output, Parser, warn

_BAR = 30


def _expression(arguments: Namespace) -> str:
    text = " ".join(arguments.expression)
    try:
        parse(text)
    except NotationError as error:
        if len(text) > 70 or not text.isprintable() or not text.strip():
            raise
        raise NotationError(f"{error}\n  {text}\n  {' ' * error.position}^") from None
    return text


def odds_options(parser: Parser) -> None:
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="such as 2d6+1, 4d6kh3 or “lynch 5”")


def roll_options(parser: Parser) -> None:
    odds_options(parser)
    parser.campaign_option(required=False)
    parser.dice_options()
    parser.reader_option()


def roll_command(arguments: Namespace) -> Output:
    text, dice = _expression(arguments), dice_from(arguments.dice, arguments.seed)
    if arguments.campaign:
        from gmscreen.actions import log, players
        from gmscreen.cli.opening import opened

        with opened(arguments.campaign) as campaign:
            rolled = log.roll_dice(campaign, text, dice, players.audience_named(campaign, arguments.reader))
    else:
        rolled = roll(text, dice)
        dice.finish()
    if remark := pointless(text):
        warn([remark])
    faces = " ".join(str(face.value) if face.kept else f"({face.value})" for face in rolled.faces)
    verdicts = "".join(f". {VERDICTS[verdict]}" for verdict in rolled.verdicts)
    words = (
        f"{rolled.label + ': ' if rolled.label else ''}{rolled.expression} [{faces}] = "
        f"{', '.join(map(str, rolled.totals))}"
    )
    value = rolled._asdict() | {"total": rolled.total, "faces": [face._asdict() for face in rolled.faces]}
    return Output(words + verdicts, value)


def odds_command(arguments: Namespace) -> Output:
    text = _expression(arguments)
    found = odds(text)
    chances = found.chances
    lines = [in_words(text), f"Mean {float(found.mean):.4g}"]
    lines += [f"{VERDICTS[verdict]}: {percent(chance, 1)}" for verdict, chance in found.verdicts.items()]
    if found.beyond:
        lines.append(
            f"The cut-off is {found.cut_off} explosions a die; "
            f"the chance beyond it is {float(found.beyond):.1e}."
        )
    lines.append(f"{'total':>7} {'chance':>8} {'at least':>9}")
    tallest, remaining = max(found.weights.values()), found.denominator
    for total, weight in found.weights.items():
        shares = (percent(own / found.denominator, 2) for own in (weight, remaining))
        lines.append("{:>7} {:>8} {:>9} {}".format(total, *shares, "#" * (weight * _BAR // tallest)).rstrip())
        remaining -= weight
    value = {
        "mean": found.mean,
        "chances": chances,
        "verdicts": found.verdicts,
        "cut_off": found.cut_off or None,
    }
    return Output("\n".join(lines), value | {"beyond": found.beyond})

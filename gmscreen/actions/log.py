"""Writing to the log, which is also the only way that damage and other tracks change."""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Condition
from gmrules.dice import Dice, Roll, roll
from gmrules.exchange import STAT, Effect, Result
from gmrules.ids import CharacterId, EntryId
from gmrules.matching import fold
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import EncounterId
from gmscreen.model.records import EVERYONE, Audience, Entry, EntryKind, Rolled
from gmscreen.visibility.disguises import Disguises
from gmscreen.visibility.narration import narrate
from gmscreen.visibility.readers import Reader

SEARCH_LIMIT = 40
_NAMES_SEARCHED = 12


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def store(campaign: Campaign, entry: Entry) -> Entry:
    def words(checked: Entry) -> str:
        line = narrate(Reader(campaign), checked)
        return line.text if line else ""

    return campaign.log.put(entry, words)


def with_mentions(campaign: Campaign, entry: Entry) -> Entry:
    """Remember whom the words name now, so that renaming someone later doesn't unmask them."""
    written = f"{entry.text}\n{entry.result.said}".strip()
    if not written:
        return entry
    return replace(
        entry, mentions=Disguises(campaign.game, campaign.characters).mentions(written, entry.mentions)
    )


def apply_effect(campaign: Campaign, effect: Effect) -> tuple[int, int]:
    """Returns the new total, and the character's capacity."""
    character, game = campaign.characters[effect.who], campaign.game
    if effect.track.startswith(STAT):
        stat = effect.track.removeprefix(STAT)
        character = campaign.characters.change(
            effect.who, sheet=game.sheets.advanced(character.sheet, stat, effect.amount)
        )
        return character.sheet.stats[stat], game.sheets.capacity(character.sheet)
    total = max(0, character.track(effect.track) + effect.amount)
    set_track(campaign, effect.who, effect.track, total)
    return total, game.sheets.capacity(character.sheet)


def set_track(campaign: Campaign, who: CharacterId, track: str, total: int) -> None:
    tracks = {**campaign.characters[who].tracks, track: total}
    campaign.characters.change(who, tracks={name: value for name, value in tracks.items() if value})


def give_conditions(
    campaign: Campaign, conditions: Iterable[tuple[CharacterId, Condition]], entry_id: EntryId
) -> None:
    for who, condition in conditions:
        others = [old for old in campaign.characters[who].conditions if old.text != condition.text]
        campaign.characters.change(who, conditions=(*others, replace(condition, entry=entry_id)))


def record(
    campaign: Campaign,
    result: Result,
    audience: Audience = EVERYONE,
    text: str = "",
    rolled: Rolled | None = None,
    typed: bool = False,
    encounter: EncounterId | None = None,
) -> Entry:
    """Log a result and carry out its effects. Call it inside an action."""
    entry_id = campaign.log.next_id()
    after = tuple(apply_effect(campaign, effect) for effect in result.effects)
    give_conditions(campaign, result.conditions, entry_id)
    entry = Entry(
        entry_id,
        entry_id,
        campaign.settings.session,
        now(),
        result,
        audience,
        text,
        rolled,
        typed,
        encounter,
        after,
    )
    return store(campaign, with_mentions(campaign, campaign.log.checked(entry)[1]))


def note(campaign: Campaign, text: str, audience: Audience = EVERYONE, kind: str = "note") -> Entry:
    """`kind` is "note" or "scene"."""
    if not text.strip():
        raise UserError(f"The {kind} is empty: type something first.")
    with campaign.action(f"Add a {kind}"):
        return record(campaign, Result(kind), audience, text.strip())


def start_session(campaign: Campaign, title: str = "") -> Entry:
    with campaign.action("Start a new session"):
        campaign.change_settings(session=campaign.settings.session + 1)
        return record(campaign, Result(EntryKind.SESSION), text=title.strip())


def roll_dice(
    campaign: Campaign,
    expression: str,
    dice: Dice,
    audience: Audience = EVERYONE,
    who: CharacterId | None = None,
) -> Roll:
    rolled = roll(expression, dice)
    dice.finish()
    with campaign.action(f"Roll {rolled.expression}"):
        result = Result(EntryKind.ROLL, actors=() if who is None else (who,), said=rolled.label)
        record(
            campaign,
            result,
            audience,
            "",
            Rolled(rolled.expression, rolled.totals, rolled.faces, rolled.verdicts),
            dice.typed,
        )
    return rolled


def search(campaign: Campaign, query: str, limit: int = SEARCH_LIMIT) -> list[Entry]:
    """For the GM only. The index holds names as they were, so today's names are looked up as well."""
    wanted = fold(query)
    named = (
        [c.id for c in campaign.characters.by_id.values() if wanted in c.sheet.name.casefold()]
        if wanted[2:]
        else []
    )
    return campaign.log.search(query, named[-_NAMES_SEARCHED:], limit)

"""A player's own book. It is made from their log alone, and never opens a page."""

from collections import defaultdict

from gmrules.ids import CharacterId
from gmrules.text import capitalised
from gmscreen.model import entry_kinds
from gmscreen.model.book_records import Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Entry
from gmscreen.visibility.narration import fells_anyone, narrate
from gmscreen.visibility.readers import Reader
from gmscreen.visibility.views import Line, Told, Topic

_GIVEN = (entry_kinds.ReadOut.key, entry_kinds.ClueGiven.key)
_WORTH_RECALLING = [key for key, kind in entry_kinds.KINDS.items() if kind.is_recalled]


def topics(reader: Reader) -> dict[Target, Topic]:
    """Return the reader's journal topics in the order met. A page keeps the title of its last giving."""
    campaign = reader.campaign
    titles: dict[Target, str] = {}
    given: dict[Target, dict[tuple[str, str], Told]] = defaultdict(dict)
    met: dict[Target, dict[tuple[int, str], None]] = defaultdict(dict)
    scene = ""
    for entry in campaign.log.in_order():
        if (line := narrate(reader, entry)) is None or line.void:
            continue
        if line.kind in (entry_kinds.SessionHeading.key, entry_kinds.SceneHeading.key):
            scene = line.story if line.kind == entry_kinds.SceneHeading.key else ""
        for who in (*line.actors, *line.spoken_of):
            titles[Target("character", who)] = reader.name(campaign.characters[who])
            met[Target("character", who)][line.session, scene] = None
        if line.kind in _GIVEN and entry.source and (target := entry.source.target):
            is_person = target.kind == "character"
            titles[target] = (
                reader.name(campaign.characters[CharacterId(target.id)])
                if is_person
                else reader.words(entry.source.name, entry)
            )
            told = Told(line.session, scene, line.kind, line.event, line.story)
            given[target].setdefault((told.title, told.text), told)
            met[target][line.session, scene] = None
    return {
        target: Topic(
            capitalised(title), target.kind == "character", tuple(given[target].values()), tuple(met[target])
        )
        for target, title in titles.items()
    }


def worth_recalling(campaign: Campaign, session: int) -> list[Entry]:
    return [
        one for one in campaign.log.in_order(session) if one.kind in _WORTH_RECALLING or fells_anyone(one)
    ]


def previously(reader: Reader) -> list[Line]:
    """Return the story and felling blows of the last finished session that has any, or else of this one."""
    now = reader.campaign.settings.session
    for session in (*range(now - 1, 0, -1), now):
        lines = (narrate(reader, entry) for entry in worth_recalling(reader.campaign, session))
        recalled = [
            line
            for line in lines
            if line
            and not line.void
            and (line.kind in _WORTH_RECALLING or any(harm.felled for harm in line.harms))
        ]
        if recalled:
            return recalled
    return []

"""For a player who is making a character: a sheet to fill in, and the checker's answer to it."""

from gmrules.character import Sheet
from gmrules.game import AnyGame
from gmscreen.documents.blocks import Block, Document, FormRow, Grid, Heading, Marker, Masthead, Para


def form_document(game: AnyGame) -> Document:
    blank = game.definition.blank_sheet
    rows = (
        (("name", "Character's name", 1), ("role", "Profession", 1), ("player", "Your own name", 1)),
        tuple((key, name, 1) for key, name in game.stat_names.items()),
        *blank.form,
        (("possessions", "Possessions", 3), ("money", f"Money, in {game.definition.coin.name}s", 3)),
        (("look", "Look", 3), ("manner", "Manner", 3), ("want", "Wants", 3)),
    )
    blocks: list[Block] = [
        Masthead(
            "A new character",
            "Fill this in, save it, and send it to your GM. Put commas between things.",
            game.title,
        ),
        *map(FormRow, filter(None, rows)),
        *([Marker("page")] if len(blank.form) > 1 else []),  # a short form leaves room for its guide
        Heading("How to build one"),
    ]
    topics = {topic.title: topic for topic in game.wording.reference()}
    for topic in (topics[title] for title in blank.guide if title in topics):
        blocks += [Heading(topic.title, level=2), *(Para(passage.text) for passage in topic.passages)]
        blocks += [Grid(topic.table)] if topic.table else []
    return Document(f"{game.title}: a new character", tuple(blocks), running_head=game.title)


def friendly_reply(game: AnyGame, sheet: Sheet) -> str:
    findings = game.sheets.check(sheet)
    faults = [f"- {finding.message}" for finding in findings if finding.fault]
    notes = [f"- {finding.message}" for finding in findings if not finding.fault]
    parts = [f"Thanks for {sheet.name}!"]
    parts += ["Could you take another look at this?", "\n".join(faults)] if faults else ["It all adds up."]
    parts += ["This is up to you:", "\n".join(notes)] if notes else []
    return "\n\n".join(parts) + "\n"

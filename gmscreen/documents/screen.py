"""The GM screen itself: landscape inserts that follow the campaign's house rules."""

from gmrules.game import AnyGame
from gmrules.reference import Topic
from gmscreen.documents.blocks import Block, Document, Grid, Group, Heading, Para, Run


def _topic(topic: Topic, marked: bool) -> Group:
    blocks: list[Block] = [Heading(topic.title, level=2)]
    if topic.table:
        blocks.append(Grid(topic.table))
    for passage in topic.passages:
        mark = (Run(f"{passage.mark.upper()}  ", aside=True),) if marked else ()
        blocks.append(Para((*mark, Run(passage.text))))
    return Group(tuple(blocks))


def screen_document(game: AnyGame) -> Document:
    title = f"{game.title}: game master's screen"
    topics = [topic for topic in game.wording.reference() if topic.on_screen]
    # The marks tell rules from rulings, so a game with only one kind needs none.
    marked = len({passage.mark for topic in topics for passage in topic.passages}) > 1
    return Document(
        title,
        tuple(_topic(topic, marked) for topic in topics),
        layout="screen",
        running_head=title,
    )

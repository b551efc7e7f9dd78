"""The GM screen itself: landscape inserts that follow the campaign's house rules."""

from gmrules.game import AnyGame
from gmrules.reference import Topic
from gmscreen.documents.blocks import Block, Document, Grid, Group, Heading, Para, Run


def _topic(topic: Topic) -> Group:
    blocks: list[Block] = [Heading(topic.title, level=2)]
    if topic.table:
        blocks.append(Grid(topic.table))
    blocks += [
        Para((Run(f"{passage.mark.upper()}  ", aside=True), Run(passage.text))) for passage in topic.passages
    ]
    return Group(tuple(blocks))


def screen_document(game: AnyGame) -> Document:
    title = f"{game.title}: game master's screen"
    return Document(
        title,
        tuple(_topic(topic) for topic in game.wording.reference() if topic.on_screen),
        layout="screen",
        running_head=title,
    )

"""Making each document of the catalogue from what the gate gives its reader."""

from collections.abc import Callable

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.documents import character_form, maps, props, sheets
from gmscreen.documents.blocks import Document
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.jobs import Job
from gmscreen.documents.screen import screen_document
from gmscreen.model.campaign import Campaign
from gmscreen.visibility.gate import View, view_for
from gmscreen.visibility.reports import report_for
from gmscreen.visibility.views import MapView, Paper, Report


def compose(campaign: Campaign, job: Job) -> Document:
    if DOCUMENTS[job.what].is_for_gm_only and job.viewer != "gm":
        raise UserError(f"{DOCUMENTS[job.what].title} holds secrets, so it is for the GM only.")
    return replace(COMPOSERS[job.what](campaign, view_for(campaign, job.viewer), job), stamp=job.stamp)


def map_of(view: View, job: Job) -> MapView:
    if job.map is None:
        raise UserError("There is no map yet. Drop a picture on the window to make one.")
    return view.map(job.map)


def paper_of(campaign: Campaign, view: View, job: Job) -> Paper:
    if not (paper := view.paper(campaign.handouts.get(job.handout), unrevealed=True)):
        raise UserError("There is no such handout.")
    return paper


def report_of(campaign: Campaign, job: Job) -> Report:
    if not isinstance(job.viewer, int):
        raise UserError("A report is for one player: say which.")
    return report_for(campaign, job.viewer, job.turn)


def _handout(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents.handout import handout_document

    return handout_document(paper_of(campaign, view, job))


def _wanted(campaign: Campaign, view: View, job: Job) -> Document:
    return props.wanted_document(
        [view.wanted(who) for who in job.only or ()], view.words(job.caption.strip())
    )


def _previously(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents import players_book

    return players_book.recap(view)


def _report(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents.report import report_document

    letter = report_document(report := report_of(campaign, job))
    pictures = (block for one in report.maps for block in maps.map_blocks(one))
    return replace(letter, blocks=(*letter.blocks, *pictures))


def _encounter(campaign: Campaign, view: View, job: Job) -> Document:
    game, members = campaign.game, []
    for member in campaign.encounter.members:
        character = campaign.characters[member.who]
        notes = (
            "party" if member.party else "foe",
            *game.definition.bands[member.band : member.band + 1],
            *game.wording.reminders(character),
            *game.wording.standing_reminders(character.sheet),
        )
        members.append((view.profile(character), ", ".join(notes)))
    return sheets.encounter_document(view, campaign.encounter.name, members)


def _log(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents.chronicle.sessions import log_document

    return log_document(view, job.session, job.summarise)


def _prep(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents.book import printed

    return printed.tonights_prep(campaign)


def _book(campaign: Campaign, view: View, job: Job) -> Document:
    from gmscreen.documents import players_book
    from gmscreen.documents.book import printed

    return printed.whole_book(campaign) if view.is_gm else players_book.journal(view)


COMPOSERS: dict[str, Callable[[Campaign, View, Job], Document]] = {
    "handout": _handout,
    "map": lambda _, view, job: maps.map_document(map_of(view, job), job.tiles, job.save_ink),
    "wanted": _wanted,
    "things": lambda _, view, job: props.things_document(view, list(view.things(job.only))),
    "previously": _previously,
    "report": _report,
    "sheets": lambda _, view, job: sheets.sheets_document(view, view.sheets(job.only, "sheet")),
    "blank": lambda campaign, *_: sheets.blank_sheet_document(campaign.game),
    "form": lambda campaign, *_: character_form.form_document(campaign.game),
    "cards": lambda _, view, job: sheets.cards_document(view, view.cards(job.only, "card")),
    "tents": lambda _, view, job: props.tents_document(view, view.faces(job.only)),
    "encounter": _encounter,
    "screen": lambda campaign, *_: screen_document(campaign.game),
    "prep": _prep,
    "log": _log,
    "book": _book,
}

"""From a request to a file. ReportLab is loaded only when a PDF is asked for."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.documents import maps, plain, props, sheets
from gmscreen.documents.blocks import Document
from gmscreen.documents.character_form import form_document
from gmscreen.documents.html import as_web_page
from gmscreen.documents.jobs import TITLES, Job, as_preferred
from gmscreen.documents.log_book import log_document
from gmscreen.documents.screen import screen_document
from gmscreen.files import cause_of, safe_file_name
from gmscreen.garbage_collection import seldom_collecting
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import HandoutId, PageId, PlayerId
from gmscreen.model.opening import open_campaign
from gmscreen.model.records import Handout
from gmscreen.paths import home
from gmscreen.storage.exporting import exporting, write_export
from gmscreen.visibility.gate import View, Viewer, view_for
from gmscreen.visibility.reports import report_for, sent_report
from gmscreen.visibility.views import MapView, Report

if TYPE_CHECKING:
    from gmscreen.documents.player_picture import PlayerPicture


def compose(campaign: Campaign, job: Job) -> Document:
    return replace(_document(campaign, job), stamp=job.stamp)


def _document(campaign: Campaign, job: Job) -> Document:
    view = view_for(campaign, job.viewer)
    match job.what:
        case "log":
            return log_document(view, job.number, job.summarise)
        case "sheets":
            return sheets.sheets_document(view, view.sheets(job.only, "sheet"))
        case "blank":
            return sheets.blank_sheet_document(campaign.game)
        case "form":
            return form_document(campaign.game)
        case "cards":
            return sheets.cards_document(view, view.cards(job.only, "card"))
        case "wanted":
            people = [view.wanted(who) for who in job.only or ()]
            return props.wanted_document(people, view.words(job.caption.strip()))
        case "things":
            return props.things_document(view, list(view.things(job.only)))
        case "tents":
            return props.tents_document(view, view.faces(job.only))
        case "map":
            return maps.map_document(_map(view, job), job.tiles, job.save_ink)
        case "screen":
            return screen_document(campaign.game)
        case "encounter":
            return _encounter(campaign, job)
        case "book" | "prep" | "previously":
            return _from_the_book(campaign, job)
        case "handout":
            from gmscreen.documents.handout import handout_document

            paper = view.paper(_handout(campaign, job), unrevealed=True)
            if paper is None:
                raise UserError("There is no such handout.")
            return handout_document(paper)
    from gmscreen.documents.report import report_document

    report = report_for(campaign, _player(job), job.number)
    letter = report_document(report)
    return replace(
        letter, blocks=(*letter.blocks, *(block for one in report.maps for block in maps.map_blocks(one)))
    )


def _map(view: View, job: Job) -> MapView:
    if job.number is None:
        raise UserError("There is no map yet. Drop a picture on the window to make one.")
    return view.map(PageId(job.number))


def _handout(campaign: Campaign, job: Job) -> Handout | None:
    return None if job.number is None else campaign.handouts.get(HandoutId(job.number))


def _player(job: Job) -> PlayerId:
    if not isinstance(job.viewer, int):
        raise UserError("A report is for one player: say which.")
    return job.viewer


def _encounter(campaign: Campaign, job: Job) -> Document:
    if job.viewer != "gm":
        raise UserError("The encounter sheet holds the foes' numbers, so it is for the GM only.")
    view = view_for(campaign, "gm")
    game = campaign.game
    members = []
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


def file_stem(campaign: Campaign, job: Job) -> str:
    """Return a file name to suggest, masked for the job's reader, since players see file names too."""
    view = view_for(campaign, job.viewer)
    paper = view.paper(_handout(campaign, job), unrevealed=True) if job.what == "handout" else None
    what = _map(view, job).title if job.what == "map" and job.number else TITLES[job.what]
    name = paper.title if paper else f"{view.title} - {what} - {view.readership}"
    return safe_file_name(name)


@seldom_collecting()
def render(
    campaign: Campaign, job: Job, suffix: str, progress: Callable[[float], None] | None = None
) -> tuple[bytes, list[str]]:
    """Return an export's bytes, and warnings about text that could not be printed properly."""
    if suffix == ".eml" and job.what == "report":
        return _mail(campaign, job)
    if job.what == "map":
        return _map_file(campaign, job, suffix, progress)
    if suffix not in (".pdf", ".md", ".markdown", ".txt", ".html"):
        raise UserError(
            f"Can't export as {suffix or 'a file with no extension'}: end it in .pdf, .md, .txt or .html."
        )
    document = compose(campaign, job)
    if suffix == ".html":
        return as_web_page(document).encode(), []
    if suffix != ".pdf":
        return (plain.as_text(document) if suffix == ".txt" else plain.as_markdown(document)).encode(), []
    data, warnings = _pdf(document, job, progress)
    return data, warnings + _unseen_portraits(campaign, job)


def _map_file(
    campaign: Campaign, job: Job, suffix: str, progress: Callable[[float], None] | None
) -> tuple[bytes, list[str]]:
    if suffix not in (".png", ".pdf"):
        raise UserError(
            f"Can't export a map as {suffix or 'a file with no extension'}: end it in .png or .pdf."
        )
    seen = _map(view_for(campaign, job.viewer), job)
    if suffix == ".png":
        data, warnings = maps.as_png(seen, stamp=job.stamp), list[str]()
    else:
        data, warnings = _pdf(compose(campaign, job), job, progress)
    if seen.is_blank:
        warnings = ["That reader has seen none of this map, so it is blank."]
    return data, warnings


def _unseen_portraits(campaign: Campaign, job: Job) -> list[str]:
    """Return a warning for each wanted poster whose reader hasn't been shown the character's portrait."""
    view = view_for(campaign, job.viewer)
    return [
        f"{one.name}'s portrait is left out until that reader is told their true name."
        for one in (campaign.characters[who] for who in (job.only or ()) if job.what == "wanted")
        if one.portrait and not view.profile(one).portrait
    ]


def _pdf(
    document: Document, job: Job, progress: Callable[[float], None] | None = None
) -> tuple[bytes, list[str]]:
    from gmscreen.documents.pdf import write_pdf

    out = io.BytesIO()
    job = as_preferred(job)
    warnings = write_pdf(
        document, out, job.paper, Path(job.font) if job.font else None, progress, job.save_ink
    )
    return out.getvalue(), warnings


def export(campaign: Campaign, job: Job, path: Path) -> list[str]:
    with exporting(path) as partial:
        data, warnings = render(campaign, job, path.suffix.lower())
        partial.write_bytes(data)
    return warnings


def render_file(
    path: Path, job: Job, suffix: str, progress: Callable[[float], None] | None = None
) -> tuple[bytes, list[str]]:
    """Open a campaign and `render` a job, in the worker process. It writes nothing, so may be killed."""
    with open_campaign(path) as campaign:
        return render(campaign, job, suffix, progress)


def _from_the_book(campaign: Campaign, job: Job) -> Document:
    from gmscreen.documents import players_book
    from gmscreen.documents.book import printed

    view = view_for(campaign, job.viewer)
    if job.what == "previously":
        return players_book.recap(view)
    if job.what == "book":
        return printed.whole_book(campaign) if view.is_gm else players_book.journal(view)
    if not view.is_gm:
        raise UserError("Tonight's prep is for the GM only.")
    return printed.tonights_prep(campaign)


def attachments_of(report: Report, job: Job) -> tuple[dict[str, bytes], list[str]]:
    """Return a letter's handouts as PDFs and its maps as pictures, by file name, and any warnings."""
    from gmscreen.documents.handout import handout_document

    attachments, warnings = {}, []
    for number, paper in enumerate(report.handouts, 1):
        pdf, own = _pdf(handout_document(paper), job)
        attachments[f"{number} {safe_file_name(paper.title)}.pdf"] = pdf
        warnings += own
    for number, seen in enumerate(report.maps, len(attachments) + 1):
        attachments[f"{number} {safe_file_name(seen.title)}.png"] = maps.as_png(seen, maps.PAPER_SIDE)
    return attachments, warnings


def _mail(campaign: Campaign, job: Job) -> tuple[bytes, list[str]]:
    from gmscreen.documents.mail_draft import mail_draft

    report = report_for(campaign, _player(job), job.number)
    attachments, warnings = attachments_of(report, job)
    return mail_draft(report, attachments), warnings


def save_attachments(report: Report, job: Job) -> Path | None:
    """Save a letter's attachments in a folder of its own, and return that; or None if it has none."""
    if not (attachments := attachments_of(report, job)[0]):
        return None
    folder = home() / "letters" / safe_file_name(f"{report.campaign}, turn {report.turn}, {report.name}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob("[0-9]* *.p[dn][fg]"):  # from an earlier draft, which may have told more
            stale.unlink()
    except OSError as error:
        raise UserError(f"Can't write {folder}: {cause_of(error)}.") from None
    for name, data in attachments.items():
        write_export(folder / name, data)
    return folder


def export_drafts(campaign: Campaign, folder: Path) -> tuple[list[Path], list[str]]:
    """Write each unsent letter as an .eml file; return the paths and warnings. One bad address stops all."""
    number, drafts, warnings = turn_status.current(campaign).number, {}, []
    for place, player in enumerate(campaign.active_players(), 1):
        if not sent_report(campaign, player.id, number):
            data, own = _mail(campaign, Job("report", player.id))
            drafts[folder / f"Turn {number}, letter {place}, {safe_file_name(player.name)}.eml"] = data
            warnings += own if player.address.strip() else [*own, f"{player.name} has no address."]
    if not drafts:
        raise UserError("Every letter of this turn is marked as sent.")
    for path, data in drafts.items():
        write_export(path, data)
    return list(drafts), warnings


def player_picture_in(path: Path, viewer: Viewer) -> "PlayerPicture":
    """Open a campaign and return its `player_picture`, in the worker process."""
    from gmscreen.documents.player_picture import player_picture

    with open_campaign(path) as campaign:
        return player_picture(view_for(campaign, viewer))

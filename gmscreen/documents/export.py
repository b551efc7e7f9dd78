"""From a request to a file. ReportLab is loaded only when a PDF is asked for."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gmrules import UserError
from gmscreen.documents import maps, plain
from gmscreen.documents.blocks import Document
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.composing import compose, map_of, paper_of, report_of
from gmscreen.documents.html import as_web_page
from gmscreen.documents.jobs import Job, as_preferred
from gmscreen.files import cause_of, safe_file_name
from gmscreen.garbage_collection import seldom_collecting
from gmscreen.model import turn_status
from gmscreen.model.campaign import Campaign
from gmscreen.model.opening import open_campaign
from gmscreen.paths import home
from gmscreen.storage.exporting import exporting, write_export
from gmscreen.visibility.gate import Viewer, view_for
from gmscreen.visibility.reports import sent_report
from gmscreen.visibility.views import Report

if TYPE_CHECKING:
    from gmscreen.documents.known_to_reader import KnownToReader


def file_stem(campaign: Campaign, job: Job) -> str:
    """Return a file name to suggest, masked for the job's reader, since players see file names too."""
    view = view_for(campaign, job.viewer)
    if job.handout:
        return safe_file_name(paper_of(campaign, view, job).title)
    what = map_of(view, job).title if job.map else DOCUMENTS[job.what].title
    what = f"Session {job.session}" if job.what == "log" and job.session else what
    return safe_file_name(f"{view.title} - {what} - {view.readership}")


@seldom_collecting()
def render(
    campaign: Campaign, job: Job, suffix: str, progress: Callable[[float], None] | None = None
) -> tuple[bytes, list[str]]:
    """Return an export's bytes, and warnings about text that could not be printed properly."""
    suffixes = DOCUMENTS[job.what].suffixes
    if suffix.replace(".markdown", ".md") not in suffixes:
        endings = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise UserError(f"Can't export as {suffix or 'a file with no extension'}: end it in {endings}.")
    if suffix == ".eml":
        return _mail(campaign, job)
    seen = map_of(view_for(campaign, job.viewer), job) if job.what == "map" else None
    blank = ["That reader has seen none of this map, so it is blank."] if seen and seen.is_blank else []
    if seen and suffix == ".png":
        return maps.as_png(seen, stamp=job.stamp), blank
    document = compose(campaign, job)
    if suffix == ".html":
        return as_web_page(document).encode(), []
    if suffix != ".pdf":
        return (plain.as_text(document) if suffix == ".txt" else plain.as_markdown(document)).encode(), []
    data, warnings = _pdf(document, job, progress)
    return data, warnings + blank + _unseen_portraits(campaign, job)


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
    from gmscreen.documents.typesetting.pdf import write_pdf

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

    report = report_of(campaign, job)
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


def known_to_reader_in(path: Path, viewer: Viewer) -> "KnownToReader":
    """Open a campaign and return its `known_to_reader`, in the worker process."""
    from gmscreen.documents.known_to_reader import known_to_reader

    with open_campaign(path) as campaign:
        return known_to_reader(view_for(campaign, viewer))

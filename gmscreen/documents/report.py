"""A player's report for one turn, as a document and as a mail draft. Nothing here sends anything."""

import re
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

from gmrules import UserError
from gmrules.errors import quoted
from gmrules.text import joined
from gmscreen.documents.blocks import Block, Document, Heading, Masthead, Para, Run
from gmscreen.documents.handout import markdown_blocks
from gmscreen.documents.log_book import line_block
from gmscreen.documents.plain import as_text
from gmscreen.documents.sheets import profile_blocks
from gmscreen.model.records import EntryKind
from gmscreen.visibility.views import Report

_ADDRESS = re.compile(r"([\w.!#$%&'*+/^`{|}~=-]+)@([\w-]+(?:\.[\w-]+)*)", re.ASCII)


def report_document(report: Report) -> Document:
    blocks: list[Block] = [
        Masthead(report.campaign, subtitle=f"For {report.name}", kicker=f"Turn {report.turn}")
    ]
    if report.corrections:
        blocks.append(Heading("Corrections to earlier reports"))
    for line in report.corrections:
        said = joined(": ", line.title, line.body)
        blocks.append(
            Para(
                (
                    Run("Please disregard: " if line.void else "An earlier event is corrected. ", bold=True),
                    Run(said),
                )
            )
        )
    news = [line_block(line) for line in report.lines if line.kind != EntryKind.SESSION]
    blocks += [Heading("What happened"), *(news or [Para("Nothing new has reached you this turn.")])]
    for paper in report.handouts:
        blocks += [Heading(paper.title, level=2), *markdown_blocks(f"{paper.text}\n\n{paper.back}", paper)]
    for profile in report.characters:
        blocks += [Heading(profile.name), *profile_blocks(profile, "State", brief=True)]
    due = (
        f"Please send your next orders by {report.deadline}."
        if report.deadline
        else "Send your next orders when you can."
    )
    blocks += [Heading("Next turn"), Para((Run(due, bold=True),))]
    title = f"{report.campaign}: turn {report.turn}"
    return Document(title, tuple(blocks), layout="book", running_head=f"{title} · For {report.name}")


def _header_text(text: str) -> str:
    """One line, with nothing that a mail program would decode into more."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).replace("=?", "= ?")


def recipient(name: str, address: str) -> Address | None:
    if not address.strip():
        return None
    bare = re.sub(r"^[^<>\r\n]*<(.*)>$", r"\1", address.strip())
    if not (found := _ADDRESS.fullmatch(bare)):
        raise UserError(f"{quoted(name)} has the address {quoted(address)}, which is not one email address.")
    return Address(_header_text(name), found[1], found[2])


def mail_draft(report: Report, pdf: bytes = b"") -> bytes:
    document = report_document(report)
    message = EmailMessage(SMTP)
    if to := recipient(report.name, report.address):
        message["To"] = to
    message["Subject"] = _header_text(document.title)
    message["X-Unsent"] = "1"  # asks the mail program to open it ready to send
    message.set_content(as_text(document, wrap=True))
    if pdf:
        message.add_attachment(pdf, maintype="application", subtype="pdf", filename=f"turn-{report.turn}.pdf")
    return message.as_bytes()

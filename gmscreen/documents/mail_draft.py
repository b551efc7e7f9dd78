"""A letter as a draft for the GM's own mail program. Nothing here sends anything."""

import re
from collections.abc import Mapping
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr

from gmrules import UserError
from gmscreen.documents.html import Html, Look
from gmscreen.documents.plain import as_text
from gmscreen.documents.report import report_document
from gmscreen.model import addresses
from gmscreen.storage.pictures import stored_format
from gmscreen.visibility.views import Report

# The library's own folding puts spaces into long encoded words, and drops the quotes round a long name.
_POLICY = SMTP.clone(refold_source="none", cte_type="7bit")
_LONGEST_NAME_BYTES = 400
_CONTENT_ID = "picture-{}@gmscreen.invalid"


def _one_line(text: str) -> str:
    """Return text as one header line, with no control codes or encoded words for a mail program to expand."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).replace("=?", "= ?")


def _recipient(report: Report) -> str:
    if fault := addresses.fault_in(report.address):
        raise UserError(f"{report.name}'s address needs mending. {fault}")
    name = _one_line(report.name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return formataddr((name, addresses.for_headers(report.address)))


def mail_draft(report: Report, attachments: Mapping[str, bytes]) -> bytes:
    """Return a report as an unsent .eml message. `attachments` maps file names to PDFs and PNGs."""
    document = report_document(report)
    message = EmailMessage(_POLICY)
    if report.address.strip():
        message.set_raw("To", _recipient(report))
    subject = _one_line(document.title)
    message.set_raw(
        "Subject", subject if subject.isascii() else Header(subject, "utf-8", header_name="Subject").encode()
    )
    if report.thread:
        message.set_raw("In-Reply-To", _one_line(report.thread[-1]))
        message.set_raw("References", "\n ".join(map(_one_line, report.thread)))
    message["X-Unsent"] = "1"  # asks the mail program to open it ready to send
    message.set_content(as_text(document, wrap=True))
    html = Html(document.blocks, Look(), f"cid:{_CONTENT_ID}")
    message.add_alternative(f"<html>{html.text}</html>\n", subtype="html")
    *_, rich = message.iter_parts()
    for number, data in enumerate(html.pictures):
        kind = stored_format(data)
        rich.add_related(
            data,
            "image",
            kind,
            cid=f"<{_CONTENT_ID.format(number)}>",
            filename=f"picture-{number + 1}.{kind}",
            disposition="inline",
        )
    for name, data in attachments.items():
        general, exact = ("image", "png") if name.endswith(".png") else ("application", "pdf")
        message.add_attachment(data, maintype=general, subtype=exact, filename=name)
    return message.as_bytes()

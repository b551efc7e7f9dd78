"""A letter as a draft for the GM's own mail program. Nothing here sends anything."""

import html
import re
from collections.abc import Iterable, Mapping
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr

from gmrules import UserError
from gmscreen.documents import blocks as b
from gmscreen.documents.plain import as_text
from gmscreen.documents.report import report_document
from gmscreen.model import addresses
from gmscreen.storage.pictures import stored_format
from gmscreen.visibility.views import Report

# The library's own folding puts spaces into long encoded words, and drops the quotes round a long name.
_POLICY = SMTP.clone(refold_source="none", cte_type="7bit")
_LONGEST_NAME_BYTES = 400


def _one_line(text: str) -> str:
    """With nothing that a mail program would decode into more."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).replace("=?", "= ?")


def _recipient(report: Report) -> str:
    if fault := addresses.fault_in(report.address):
        raise UserError(f"{report.name}'s address needs mending. {fault}")
    name = _one_line(report.name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return formataddr((name, addresses.for_headers(report.address)))


def _runs(text: b.Rich) -> str:
    parts = []
    for run in b.runs_of(text):
        part = html.escape(run.text).replace("\n", "<br>")
        for tag, wanted in (("b", run.bold), ("i", run.italic), ("small", run.aside)):
            part = f"<{tag}>{part}</{tag}>" if wanted else part
        parts.append(part)
    return "".join(parts)


def _html(blocks: Iterable[b.Block], pictures: list[bytes]) -> str:
    """Each picture is added to `pictures`, and shown by its place there."""
    parts = []
    for block in blocks:
        match block:
            case b.Masthead():
                parts.append(f"<h2>{_runs(block.title)}: {_runs(block.kicker)}</h2>")
            case b.Heading():
                parts.append(f"<h3>{_runs(block.text)}</h3>")
            case b.Para():
                tag = "blockquote" if block.style == "quote" else "p"
                parts.append(f"<{tag}>{_runs(f'{block.bullet} '.lstrip())}{_runs(block.text)}</{tag}>")
            case b.Grid():
                rows = ("".join(f"<td>{_runs(cell)}</td>" for cell in row) for row in block.rows)
                parts.append(f'<table cellpadding="4">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>')
            case b.Picture():
                pictures.append(block.data)
                source = f'src="cid:{_content_id(len(pictures))}" alt="{html.escape(block.caption)}"'
                parts.append(f'<p><img {source} style="max-width:100%"></p>')
            case b.Group():
                parts.append(_html(block.blocks, pictures))
            case _:
                parts.append(f"<p>{_runs(as_text(b.Document('', (block,))).strip())}</p>")
    return "\n".join(parts)


def _content_id(number: int) -> str:
    return f"picture-{number}@gmscreen.invalid"


def mail_draft(report: Report, attachments: Mapping[str, bytes]) -> bytes:
    """`attachments` are PDFs, by file name."""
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
    pictures: list[bytes] = []
    message.add_alternative(
        f"<html><body>\n{_html(document.blocks, pictures)}\n</body></html>\n", subtype="html"
    )
    *_, rich = message.iter_parts()
    for number, data in enumerate(pictures, 1):
        kind = stored_format(data)
        rich.add_related(
            data,
            "image",
            kind,
            cid=f"<{_content_id(number)}>",
            filename=f"picture-{number}.{kind}",
            disposition="inline",
        )
    for name, pdf in attachments.items():
        message.add_attachment(pdf, maintype="application", subtype="pdf", filename=name)
    return message.as_bytes()

"""All that a reader can be given, as text."""

import email
import email.policy
from functools import partial

import pypdfium2
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gmrules import UserError
from gmscreen.documents.export import file_stem, render
from gmscreen.documents.jobs import Job
from gmscreen.documents.known_to_reader import known_to_reader
from gmscreen.ui.player_window.window import PlayerWindow
from gmscreen.visibility.gate import view_for
from tests.helpers import bookmarks, pdf_text
from tests.ui.driving import everything_shown


def jobs_for(campaign, viewer):
    jobs = [
        Job("log", viewer),
        Job("log", viewer, summarise=True),
        Job("sheets", viewer),
        Job("cards", viewer),
        Job("book", viewer),
        Job("previously", viewer),
    ]
    view = view_for(campaign, viewer)
    jobs += [Job("handout", viewer, handout=one.id) for one in campaign.handouts if view.paper(one)][:1]
    if isinstance(viewer, int):
        jobs.append(Job("report", viewer))
    return jobs


def pdf_contents(pdf):
    document = pypdfium2.PdfDocument(pdf)
    images = [
        one.get_px_size() for page in document for one in page.get_objects() if hasattr(one, "get_px_size")
    ]
    return f"{pdf_text(pdf)} {bookmarks(pdf)} {document.get_metadata_dict()['Title']} {images}"


def documents(campaign, viewer, suffixes=(".md", ".txt", ".pdf", ".eml", ".html")):
    for job in jobs_for(campaign, viewer):
        yield file_stem(campaign, job)
        for suffix in suffixes:
            if suffix == ".eml" and job.what != "report":
                continue
            try:
                data = render(campaign, job, suffix)[0]
            except UserError as refusal:  # such as there being no cards yet
                yield str(refusal)
                continue
            if suffix == ".pdf":
                yield pdf_contents(data)
            elif suffix == ".eml":
                message = email.message_from_bytes(data, policy=email.policy.default)
                yield message.get_body(("html",)).get_content()
                yield f"{message['To']} {message['Subject']} {message.get_body(('plain',)).get_content()}"
            else:
                yield data.decode()


def windows(campaign, player):
    """The text of the player window as it would be for that player, and of the rest of View as."""
    is_present = player in [one.id for one in campaign.players_in(campaign.settings.present)]
    for viewer in (player, "present") if is_present else (player,):
        window = PlayerWindow(partial(view_for, campaign, viewer))
        window.show()
        window.refresh()
        yield from everything_shown(window)
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    yield repr(known_to_reader(view_for(campaign, player)))

"""The print dialog."""

import pypdfium2
from PySide6.QtPrintSupport import QPrintDialog

from tests.ui.driving import (
    click,
    dialog_of,
    pick,
    press,
)


def test_printing_to_a_file_cancelling_and_an_unwritable_path(
    qtbot, launch, file_dialog, tmp_path, monkeypatch
):
    window = launch()
    press("Ctrl+P")
    dialog = dialog_of(window)
    click(dialog.cancel)
    assert not dialog.save.isEnabled() and not dialog.worker.busy
    pick(dialog.what, "screen inserts")
    qtbot.waitUntil(dialog.save.isEnabled, timeout=30_000)
    file_dialog(tmp_path / "nowhere" / "screen.pdf")
    click(dialog.save)
    assert "doesn't exist" in dialog.notice.text()
    monkeypatch.setattr(
        QPrintDialog,
        "exec",
        lambda asking: asking.printer().setOutputFileName(str(tmp_path / "out.pdf")) or 1,
    )
    click(dialog.print)
    printed = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    assert len(printed) == len(dialog.preview.document) and printed[0].get_width() > printed[0].get_height()
    assert printed[0].render(scale=0.5).to_pil().convert("L").getextrema()[0] < 120

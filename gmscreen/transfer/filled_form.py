"""What was typed into a fillable PDF. No script in it is run."""

import ctypes
from collections.abc import Callable

import pypdfium2
from pypdfium2 import raw

from gmrules import UserError
from gmscreen.transfer.text import MAX_COLUMNS

_PAGES_READ = 10


def _text(getter: Callable[..., int], *about: object) -> str:
    size = getter(*about, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*about, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return (
        buffer.raw[: size - 2]
        .decode("utf-16-le", "replace")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
        .strip()
    )


def fields_in(data: bytes, name: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    try:
        document = pypdfium2.PdfDocument(data)
        try:
            document.init_forms()
            for number in range(min(len(document), _PAGES_READ) if document.formenv else 0):
                page = document[number]
                for index in range(min(raw.FPDFPage_GetAnnotCount(page), MAX_COLUMNS)):
                    annotation = raw.FPDFPage_GetAnnot(page, index)
                    if key := _text(raw.FPDFAnnot_GetFormFieldName, document.formenv, annotation):
                        fields[key] = _text(raw.FPDFAnnot_GetFormFieldValue, document.formenv, annotation)
                    raw.FPDFPage_CloseAnnot(annotation)
        finally:
            document.close()
    except pypdfium2.PdfiumError:
        raise UserError(f"{name} can't be read as a PDF. It may be damaged, or have a password.") from None
    if not any(fields.values()):
        raise UserError(
            f"{name} has no filled-in fields. A form must be saved, not printed to PDF. "
            "For any other PDF, copy its text and paste that."
        )
    return dict(list(fields.items())[:MAX_COLUMNS])

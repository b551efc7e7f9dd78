"""Bytes to text, whichever encoding and line ends they were saved with."""

import codecs
import re
import unicodedata

from gmrules import UserError

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 100

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WESTERN = ("cp1252", "mac_roman", "cp1250", "cp850")
_SAMPLE = 100_000
# What seldom happens in real text: odd symbols, capitals inside a word, accented letters among digits.
_UNLIKELY = re.compile(
    r"[^\x00-\x7fÀ-ž–—‘’“”„…£€°×½¼¾«»•¡¿\xa0]|(?<=[a-z])[À-ÖØ-Þ]|(?<=[a-z])[–—‘“„…£€°«•¡¿½¼¾](?=[a-z])"
    r"|(?<=\d)[À-ÖØ-öø-ž](?=\d)|(?<!\w)[À-ÖØ-ßñ](?!\w)"
)


def _legacy_encoding(sample: bytes) -> str:
    high = re.findall(rb"[\x80-\xff]+", sample)
    if sum(map(len, high)) > 2.2 * len(high):  # whole words outside ASCII: Cyrillic, Greek, Japanese
        from charset_normalizer import from_bytes

        common = ["cp1251", "cp1253", "koi8_r", "cp932", "gb18030", "big5", "cp949", "cp1255", "cp1256"]
        if best := from_bytes(sample, cp_isolation=common).best():
            return best.encoding
    # Statistical detectors go astray on a few accents in a short file, so these are judged by their mistakes.
    return min(_WESTERN, key=lambda encoding: len(_UNLIKELY.findall(sample.decode(encoding, "replace"))))


def _encoding(data: bytes) -> str:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    sample = data[:_SAMPLE]
    if sample.count(0) > len(sample) // 5:
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        first = re.search(rb"[\x80-\xff]", data)
        return _legacy_encoding(data[max(0, first.start() - 100) if first else 0 :][:_SAMPLE])
    return "utf-8"


def decode(data: bytes, name: str) -> str:
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{name}, line {line}: this is not valid {encoding} text. Save it again as UTF-8."
        ) from None
    text = text.rstrip("\0\x1a")
    if data.startswith(b"%PDF") or re.search("[\x00-\x08\x0e-\x19]", text):
        raise UserError(
            f"{name} is not a text file or an xlsx workbook. From a PDF, copy the text and paste it."
        )
    return tidy(text, name)


def tidy(text: str, name: str) -> str:
    if len(text) > MAX_BYTES:
        raise UserError(f"{name} is longer than {MAX_BYTES:,} characters, the most for an import.")
    text = re.sub("\r*\n|[\r\f\x85\u2028\u2029]", "\n", text).replace("\ufeff", "")
    if text.count("\n") > 50 * MAX_ROWS:
        raise too_many_rows(name)
    return unicodedata.normalize("NFC", text)


def too_many_rows(name: str) -> UserError:
    return UserError(f"{name} has more than {MAX_ROWS:,} rows, the most for an import.")


def without_controls(text: str) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", text)

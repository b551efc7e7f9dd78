"""Bytes to text, whichever encoding and line ends they were saved with."""

import codecs
import re
import unicodedata
from functools import partial
from itertools import pairwise

from gmrules import UserError
from gmrules.errors import quoted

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
    r"|(?<=\d)[À-ÖØ-öø-ž](?=\d)|(?<!\w)(?![ÀÈÉ] \w)[À-ÖØ-ßñ](?!\w)|(?<![^\n,;\t])… "
)
# What Central European letters turn into, when they are read as Western ones.
_PERHAPS_CENTRAL = re.compile("[øìùûõðýæ]")
# The commonest letters of each alphabet, which make up some two thirds of any text in it.
_COMMONEST = {
    "cp1251": "оеаинтсрвлк",
    "koi8_r": "оеаинтсрвлк",
    "cp866": "оеаинтсрвлк",
    "cp1253": "αάοόεέτιίνσςρκ",
}
_OTHER_SCRIPTS = ("cp932", "gb18030", "big5", "cp949", "cp1255", "cp1256")
ENCODINGS = ("utf-8", "utf-16", *_WESTERN, *_COMMONEST, *_OTHER_SCRIPTS)


def _fit(sample: bytes, encoding: str) -> float:
    """The share of the letters outside ASCII that are among their alphabet's commonest."""
    text = sample.decode(encoding, "replace")
    letters = [letter for letter in text if not letter.isascii()]
    misplaced = sum(before.islower() and letter.isupper() for before, letter in pairwise(text))
    capitals = sum(map(str.isupper, letters))
    common = sum(letter.lower() in _COMMONEST[encoding] for letter in letters)
    return (common - 3 * misplaced - capitals / 3) / len(letters)


def _other_alphabet(sample: bytes) -> tuple[str, str]:
    """Statistical detectors give up on a short file, so the letters' frequencies come first."""
    best, second = sorted(_COMMONEST, key=partial(_fit, sample), reverse=True)[:2]
    if _fit(sample, best) >= 0.45:
        return best, second if _fit(sample, best) - _fit(sample, second) < 0.08 else ""
    from charset_normalizer import from_bytes

    found = from_bytes(sample, cp_isolation=[*_COMMONEST, *_OTHER_SCRIPTS]).best()
    return (found.encoding, "") if found else (best, "cp1252")


def _western(sample: bytes) -> tuple[str, str]:
    """Detectors go astray on a few accents in a short file, so these are judged by their mistakes."""
    texts = {encoding: sample.decode(encoding, "replace") for encoding in _WESTERN}
    mistakes = {encoding: len(_UNLIKELY.findall(text)) for encoding, text in texts.items()}
    best = min(_WESTERN, key=mistakes.__getitem__)
    rivals = [
        other for other in _WESTERN if mistakes[other] == mistakes[best] and texts[other] != texts[best]
    ]
    if best == "cp1252" and not _PERHAPS_CENTRAL.search(texts[best]):
        rivals = [other for other in rivals if other != "cp1250"]
    return best, rivals[0] if rivals else ""


def detect_encoding(data: bytes) -> tuple[str, str]:
    """The likeliest encoding; and another, if that is nearly as likely."""
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked, ""
    sample = data[:_SAMPLE]
    if sample.count(0) > len(sample) // 5:
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be", ""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        sample = data[max(0, error.start - 100) :][:_SAMPLE]
        high = re.findall(rb"[\x80-\xff]+", sample)
        has_whole_words = sum(map(len, high)) > 2.2 * len(high)  # as Cyrillic, Greek and Japanese do
        return _other_alphabet(sample) if has_whole_words else _western(sample)
    return "utf-8", ""


def decode(data: bytes, name: str) -> str:
    return decode_as(data, detect_encoding(data)[0], name)


def decode_as(data: bytes, encoding: str, name: str) -> str:
    not_text = UserError(
        f"{name} is not a text file or an xlsx workbook. From a PDF, copy the text and paste it."
    )
    if data.startswith(b"%PDF"):
        raise not_text
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{name}, line {line}: this is not valid {encoding} text. Save it again as UTF-8."
        ) from None
    except (LookupError, UnicodeError):
        raise UserError(f"There is no encoding called {quoted(encoding)}. Try utf-8 or cp1252.") from None
    text = text.rstrip("\0\x1a")
    if re.search("[\x00-\x08\x0e-\x19]", text):
        raise not_text
    return tidy(text, name)


def tidy(text: str, name: str) -> str:
    if len(text) > MAX_BYTES:
        raise UserError(f"{name} is longer than {MAX_BYTES:,} characters, the most for an import.")
    text = re.sub("\r{0,2}\n|[\r\f\x85\u2028\u2029]", "\n", text).replace("\ufeff", "")
    if text.count("\n") > 50 * MAX_ROWS:
        raise too_many_rows(name)
    return unicodedata.normalize("NFC", text)


def too_many_rows(name: str) -> UserError:
    return UserError(f"{name} has more than {MAX_ROWS:,} rows, the most for an import.")


def without_controls(text: str) -> str:
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", text)

"""From .eml and .mbox files, and pasted replies, to what each player wrote."""

import codecs
import email
import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email import policy
from email.errors import MessageError
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from itertools import chain, islice
from pathlib import Path

from gmrules import UserError
from gmrules.text import joined
from gmrules.values import MAX_NAME, MAX_TEXT
from gmscreen.actions.post.inbox import Incoming
from gmscreen.files import read_at_most
from gmscreen.model.ids import PlayerId
from gmscreen.transfer.mail import html_text, replies
from gmscreen.transfer.mail.chat import sort_chat
from gmscreen.transfer.text import detect_encoding

MAX_BYTES = 50_000_000
MAX_MESSAGES = 1_000
MAX_PARTS = 200
MAX_BODY = 1_000_000
_THREAD_KEPT = 10
_OUTLOOK = bytes.fromhex("d0cf11e0")
_HEADERS = re.compile(rb"(?:[!-9;-~]{1,80}:.*\n(?:[ \t].*\n)*)+")


def _clean(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode()).replace("\xa0", " ")
    return re.sub("[\x00-\x08\x0b-\x1f\x7f\ufeff]", "", text)


def _header(message: Message, name: str) -> str:
    """Return a header as text. Read as one with no structure, even a malformed one gives its words."""
    value = next((str(text) for key, text in message.raw_items() if key.lower() == name), "")
    return _as_words(value)


def _as_words(encoded: str) -> str:
    return " ".join(_clean(policy.default.header_fetch_parse("subject", encoded[:4_000])).split())


def _sender(message: Message) -> str:
    """Return the writer's address, which a mailing list moves out of From."""
    is_relayed = "list-id" in message or " via " in _header(message, "from")
    names = ["x-original-sender", "x-original-from"] if is_relayed else []
    names += ["reply-to"] if re.search(r" via | on behalf of ", _header(message, "from")) else []
    raw = {key.lower(): str(text)[:4_000] for key, text in message.raw_items()}
    # Its encoded words stay encoded, or a comma in the writer's name would end the address.
    texts = (raw.get(name, "").encode(errors="surrogateescape") for name in (*names, "from"))
    return next(filter(None, (parseaddr(text.decode(errors="replace"))[1] for text in texts)), "")


def _text_of(part: Message) -> str:
    if encoding := _header(part, "content-transfer-encoding"):
        part.replace_header("content-transfer-encoding", encoding)  # a space after it would stop the decoding
    payload = part.get_payload(decode=True)
    data = payload if isinstance(payload, bytes) else b""
    if len(data) > MAX_BODY:
        raise UserError(f"its text is over {MAX_BODY // 1_000_000} MB")
    text = _clean(data.decode(detect_encoding(data, part.get_content_charset())[0], "replace"))
    if part.get_content_subtype() == "html":
        return _clean(html_text.text_of(text))
    if str(part.get_param("format", "")).lower() == "flowed":
        return replies.unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _body(part: Message, attachments: list[str]) -> str:
    name = _as_words(part.get_filename() or "")
    is_text = part.get_content_maintype() in ("text", "multipart")
    if name or part.get_content_disposition() == "attachment" or not is_text:
        attachments.append((name or part.get_content_type())[:100])
        return ""
    inner = part.get_payload()
    if not isinstance(inner, list):
        return _text_of(part)
    # Every alternative is read, since Apple Mail puts attachments inside the HTML one.
    parts = sorted(inner, key=_is_rich) if part.get_content_subtype() == "alternative" else inner
    texts = [text for one in parts if isinstance(one, Message) and (text := _body(one, attachments)).strip()]
    if part.get_content_subtype() != "alternative":
        return "\n".join(texts)
    # The plain version would show words that were struck out as if they stood.
    return next((text for text in texts if "~~" in text), texts[0] if texts else "")


def _is_rich(part: Message | str) -> bool:
    return not (isinstance(part, Message) and part.get_content_type() == "text/plain")


def _when(message: Message) -> str:
    with suppress(ValueError, OverflowError):
        when = parsedate_to_datetime(_header(message, "date"))
        return when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    return ""


def _ids(message: Message, name: str) -> list[str]:
    return re.findall(r"<[!-;=?-~]{1,190}>", _header(message, name))


def _with_text(body: str, head: str = "", identity: str = "", is_dated: bool = False) -> Incoming:
    orders, doubts = replies.read(body)
    if len(orders) > MAX_TEXT // 2:
        raise UserError(f"its orders are over {MAX_TEXT // 2:,} characters")
    # With no date, two messages may differ only in answers that were typed inside an earlier mail.
    words = " ".join((orders if is_dated or not doubts else body).split())
    digest = hashlib.sha256((identity or f"{head} {words}").encode()).hexdigest()[:24]
    original = joined("\n\n", head, body.strip().replace(replies.AS_TYPED, ""))
    if len(original) > MAX_TEXT:
        original = original[: MAX_TEXT - 100] + "\n\n[The rest is too long to keep.]"
    return Incoming(digest, orders, original, doubts=doubts)


def _message(data: bytes) -> Incoming:
    if len(re.findall(rb"(?im)^content-type:", data)) > MAX_PARTS:
        raise UserError(f"it has more than {MAX_PARTS} parts")
    attachments: list[str] = []
    try:
        message = email.message_from_bytes(data)
        body, sender = _body(message, attachments), _sender(message)
    except (MessageError, RecursionError, ValueError, LookupError, TypeError):
        raise UserError("it is damaged") from None
    if message.get("from") is None:
        raise UserError("it has no From line, so it is not a mail message")
    headers = {name.capitalize(): _header(message, name) for name in ("from", "date", "subject")}
    head = "\n".join(
        f"{name}: {text}" for name, text in {**headers, "Attached": ", ".join(attachments)}.items() if text
    )
    own_id = _ids(message, "message-id")[:1]
    identity, written = joined(" ", sender.lower(), *own_id) if own_id else "", _when(message)
    return _with_text(body, head, identity, bool(written))._replace(
        sender=sender[:MAX_NAME],
        subject=headers["Subject"][:MAX_NAME],
        written=written,
        thread=(*_ids(message, "references")[-_THREAD_KEPT:], *own_id) if own_id else (),
        attachments=tuple(attachments),
    )


def read_bytes(data: bytes, name: str) -> tuple[list[Incoming], list[str]]:
    """Return the messages in .eml or .mbox data, and the reason for each one that was skipped."""
    if data.startswith(_OUTLOOK):
        raise UserError(
            f"{name} is in Outlook's own format. Copy the message's text and use Mail in → Paste, "
            "or download it as .eml from Outlook on the web."
        )
    if length := re.match(rb"(\d{1,10}) *\r?\n", data):  # Apple's .emlx, which has more after the message
        data = data[length.end() : length.end() + int(length[1])]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    pieces = [data]
    if data.startswith(b"From "):
        pieces = re.split(rb"(?m)^From [^\n]*\n(?=[!-9;-~]{1,80}:)", data, maxsplit=MAX_MESSAGES + 1)[1:]
        pieces = [re.sub(rb"(?m)^>(>*From )", rb"\1", piece) for piece in pieces]
    if len(pieces) > MAX_MESSAGES:
        raise UserError(f"{name} holds more than {MAX_MESSAGES:,} messages, the most for one file.")
    found, skipped = [], []
    for number, piece in enumerate(pieces, 1):
        try:
            found.append(_message(piece))
        except UserError as error:
            skipped.append(f"{f'Message {number} of {name}' if pieces[1:] else name} can't be read: {error}.")
    if not found:
        raise UserError(" ".join(skipped[:3]) or f"{name} holds no mail.")
    return found, skipped


def read_file(path: Path) -> tuple[list[Incoming], list[str]]:
    """Read a file of mail, or a mailbox folder of Apple Mail's."""
    files = [path]
    if path.is_dir():
        files = sorted(islice(chain(path.glob("mbox"), path.rglob("*.emlx")), MAX_MESSAGES + 1))
        if not 0 < len(files) <= MAX_MESSAGES:
            raise UserError(
                f"{path.name} is not a mailbox of Apple Mail's, with up to {MAX_MESSAGES:,} messages."
            )
    read = [read_bytes(read_at_most(file, MAX_BYTES, "mail"), file.name) for file in files]
    return [one for found, _ in read for one in found], [why for _, skipped in read for why in skipped]


def read_pasted(text: str) -> Incoming:
    """Read a reply that was copied from a mail program, with or without its headers."""
    data = _clean(text).lstrip().encode()
    if not data or len(data) > MAX_BODY:
        raise UserError(
            "The pasted text is over 1 MB." if data else "The clipboard holds no text. Copy a reply first."
        )
    if (head := _HEADERS.match(data[:20_000])) and re.search(rb"(?im)^from:.*@", head[0]):
        return read_bytes(data, "The pasted mail")[0][0]
    headers, body = replies.head_and_body(data.decode())
    try:
        return _with_text(body, headers)
    except UserError as error:
        raise UserError(f"The pasted reply can't be taken: {error}.") from None


def read_paste(text: str, players: Mapping[str, PlayerId]) -> list[Incoming]:
    """Read pasted text: a stretch of chat, as one message from each speaker, or else one reply."""
    is_mail = re.match(r"(?is)\s*(.{0,2000}\n)?from:[^\n]*@", text) or len(text) > MAX_TEXT // 2
    chat = [] if is_mail else sort_chat(_clean(text), players)
    return [
        Incoming(
            hashlib.sha256(f"{speaker} {words}".encode()).hexdigest()[:24],
            words,
            words,
            speaker,
            player=player,
        )
        for speaker, player, words in chat
    ] or [read_pasted(text)]

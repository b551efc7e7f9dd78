"""The words that mail programs put around a reply, in the languages that we know."""

import re


def _any_of(phrases: str) -> str:
    return f"(?:{'|'.join(phrase.strip() for phrase in phrases.split(','))})"


def _header(labels: str) -> re.Pattern[str]:
    """Return a pattern for a header with one of these labels, allowing the stars that Gmail uses for bold."""
    return re.compile(rf"(?i)\s*\*?{_any_of(labels)} ?\*?[:：]")


FROM = _header("from, von, de, da, van, från, fra, od, nadawca, lähettäjä, feladó, от, 发件人, 差出人")
OTHER_HEADER = _header(
    """sent, date, to, cc, subject, reply-to,
    gesendet, datum, an, betreff,
    envoyé, à, pour, objet, sujet,
    enviad[oa]( el| em)?, fecha, para, asunto, assunto,
    inviato, data, a, oggetto,
    verzonden, aan, onderwerp,
    skickat, till, ämne, sendt, dato, til, emne,
    wysłan[oe], do, adresat, temat, odesláno, komu, předmět,
    lähetetty, vastaanottaja, aihe, elküldve, címzett, tárgy,
    отправлено, дата, кому, тема,
    发送时间, 收件人, 主题, 送信日時, 宛先, 件名"""
)
TITLE = re.compile(r"\s*-{2,} ?\w[^-]{0,80}-{2,}")
ORIGINAL = re.compile(
    r"(?i)\s*-{2,} ?"
    + _any_of(
        """original message, ursprüngliche nachricht, original-?nachricht, message d['’]origine,
        mensaje original, mensagem original, messaggio originale, oorspronkelijk bericht,
        ursprungligt meddelande, originalmeddelande, opprinnelig melding, oprindelig (meddelelse|besked),
        oryginalna wiadomość, wiadomość oryginalna, исходное сообщение"""
    )
    + " ?-{2,}"
)
WROTE = re.compile(
    r"(?i)\b"
    + _any_of(
        """wrote, writes, schrieb, a écrit, escribió, escreveu, ha scritto, schreef, geschreven, skrev,
        napisał, pisze, napsal, kirjoitti, írta, (на)?писал, пишет"""
    )
    + r".{0,200}:$|写道[:：]$|@.{1,100}>\s?:$"
)
DATED = re.compile(
    r"(?i)(on|am|le|el|em|il|op|den|dne|dnia|w dniu|\w{2,4}\.?,?(?= \d)) "
    r".{0,60}(\b(19|20)\d\d\b|\d:\d\d|\d[./-]\d\d?[./-]\d)"
)
SIGNATURE_MARK = "-- "  # with its space: two dashes alone may be the writer's own
_SENT_FROM = _any_of(
    """sent (from|with|via|using)( my| the| a)?, get, von meinem, envoyé de(puis)? mon,
    enviado (desde mi|do meu), inviato da(l mio)?, (verstuurd|verzonden) vanaf( mijn)?,
    skickat från( min)?, sendt fra( min)?, wysłane z( mojego| aplikacji)?"""
)
_DEVICE = _any_of(
    r"""i(phone|pad)('a|a)?, android, samsung, galaxy, pixel, huawei, xperia, blackberry,
    (smart ?)?phone, mobile, tablet, device, telefonu?, portable, outlook,
    (yahoo|proton|aol|g) ?mail, mail for windows( \d+)?"""
)
# Every word must be a mail program's, since "Sent with a runner" is an order.
FOOTER = re.compile(
    rf"(?i){_SENT_FROM}( ({_DEVICE}|for|für|voor|on|ios|app|secure email|gesendet|[a-z]?\d+)){{1,6}}\.?"
    r"( ?<http\S+>)?|[_-]{5,}"
)

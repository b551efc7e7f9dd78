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
FOOTER = re.compile(
    "(?i)"
    + _any_of(
        r"""sent (from|with|via) (my|a|mail|yahoo|outlook|proton)\b, get outlook for,
        von meinem .* gesendet, envoyé de mon, enviado (desde mi|do meu),
        inviato da(l mio)? i?(phone|pad|outlook),
        (verstuurd|verzonden) vanaf (mijn|outlook), skickat från (min|outlook), sendt fra (min|outlook),
        wysłane z (iphone|ipad|mojego|aplikacji)"""
    )
    + r".{0,40}(<http\S+>)?|[_-]{5,}"
)

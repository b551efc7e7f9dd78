"""Email addresses, as people type them and as headers need them."""

import re
from unicodedata import normalize

from gmrules import UserError
from gmrules.errors import quoted

_ATOM = r"[A-Za-z0-9_!#$%&'*+/^`{|}~=-]+"
_LABEL = re.compile(r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?")


def _ascii_label(label: str) -> str:
    """Return a domain label in Punycode. Python's "idna" would turn straße into strasse, another domain."""
    is_word = all(not letter.isspace() and letter.isprintable() for letter in label)
    return label if label.isascii() or not is_word else "xn--" + label.encode("punycode").decode()


def for_headers(typed: str) -> str:
    """Return a bare address with an ASCII domain, from text such as "Ann <ann@bücher.example>"."""
    bare = re.sub(r"^[^<>\r\n]*<(.*)>$", r"\1", typed.strip()[:400]).removeprefix("mailto:")
    local, _, domain = bare.rpartition("@")
    labels = [_ascii_label(label) for label in normalize("NFKC", domain).lower().split(".")]
    if not (
        re.fullmatch(rf"{_ATOM}(?:\.{_ATOM})*", local) and labels[1:] and all(map(_LABEL.fullmatch, labels))
    ):
        raise UserError(f"{quoted(typed)} is not one email address, such as ann@example.org.")
    return f"{local}@{'.'.join(labels)}"


def fault_in(typed: str) -> str:
    """Return what is wrong with an email address, or "" if the address is valid or blank."""
    try:
        for_headers(typed)
    except UserError as error:
        return str(error) if typed.strip() else ""
    return ""


def are_same(first: str, second: str) -> bool:
    try:
        return for_headers(first).lower() == for_headers(second).lower()
    except UserError:
        return bool(first.strip()) and first.strip().casefold() == second.strip().casefold()

"""Email addresses, as people type them and as headers need them."""

import re
from unicodedata import normalize

from gmrules import UserError
from gmrules.errors import quoted

_ATOM = r"[A-Za-z0-9_!#$%&'*+/^`{|}~=-]+"
_LABEL = re.compile(r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?")


def _ascii_label(label: str) -> str:
    """Python's "idna" codec would turn straße into strasse, which is another domain."""
    is_word = all(not letter.isspace() and letter.isprintable() for letter in label)
    return label if label.isascii() or not is_word else "xn--" + label.encode("punycode").decode()


def for_headers(typed: str) -> str:
    """Takes "Ann <ann@bücher.example>" too. The domain comes back in ASCII."""
    bare = re.sub(r"^[^<>\r\n]*<(.*)>$", r"\1", typed.strip()[:400]).removeprefix("mailto:")
    local, _, domain = bare.rpartition("@")
    labels = [_ascii_label(label) for label in normalize("NFKC", domain).lower().split(".")]
    if not (
        re.fullmatch(rf"{_ATOM}(?:\.{_ATOM})*", local) and labels[1:] and all(map(_LABEL.fullmatch, labels))
    ):
        raise UserError(f"{quoted(typed)} is not one email address, such as ann@example.org.")
    return f"{local}@{'.'.join(labels)}"


def fault_in(typed: str) -> str:
    """Empty for a good address, and for none."""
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

"""Pictures, stored once each, by hash."""

import hashlib
import io
import re
import warnings
from pathlib import Path

from sqlalchemy import select

from gmrules import UserError
from gmscreen.files import read_at_most
from gmscreen.storage import schema
from gmscreen.storage.database import Database

MAX_BYTES = 25_000_000
MAX_PIXELS = 50_000_000
SCHEME = "picture:"
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
# Enough for a full page at 300 dots an inch.
_LONGEST_SIDE = 3_500


def cleaned(data: bytes, name: str) -> bytes:
    """The same picture, upright, and without the metadata that could tell players where it came from."""
    from PIL import Image, ImageOps

    too_big = UserError(f"{name} has more than {MAX_PIXELS // 1_000_000} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=FORMATS) as source,
        ):
            if source.width * source.height > MAX_PIXELS:
                raise too_big
            photo = source.format in ("JPEG", "MPO")
            image = ImageOps.exif_transpose(source).convert("RGBA" if source.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError):
        raise UserError(
            f"{name} is not a picture that can be read. Use PNG, JPEG, GIF, WebP or BMP."
        ) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    out = io.BytesIO()
    image.save(out, "JPEG" if photo else "PNG", quality=92)
    return out.getvalue()


class PictureStore:
    """The campaign's pictures. They lie outside undo and are never removed, so a key always finds its own."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, data: bytes) -> str:
        """Store a picture that is already cleaned, and return its key."""
        key = hashlib.sha256(data).hexdigest()[:24]
        self._database.run(schema.pictures.insert().prefix_with("OR IGNORE"), {"hash": key, "data": data})
        return key

    def add(self, path: Path) -> str:
        return self.keep(cleaned(read_at_most(path, MAX_BYTES, "a picture"), path.name))

    def read(self, key: str) -> bytes:
        rows = self._database.run(select(schema.pictures.c.data).where(schema.pictures.c.hash == key))
        return bytes(rows[0][0]) if rows else b""

    def used_in(self, text: str) -> tuple[tuple[str, bytes], ...]:
        """The pictures that a text refers to, each with its key."""
        found = {key: self.read(key) for key in re.findall(SCHEME + "([0-9a-f]{24})", text)}
        return tuple((key, data) for key, data in found.items() if data)

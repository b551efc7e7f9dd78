"""Each kind of record has its own type of id, so that one can't be passed for another."""

from typing import NewType

from gmrules.ids import CharacterId, EntryId

__all__ = ["CharacterId", "EncounterId", "EntryId", "HandoutId", "PageId", "PlayerId", "TableId"]

PlayerId = NewType("PlayerId", int)
EncounterId = NewType("EncounterId", int)
HandoutId = NewType("HandoutId", int)
TableId = NewType("TableId", int)

PageId = NewType("PageId", int)

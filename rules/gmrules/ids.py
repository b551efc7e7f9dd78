"""The ids that rules deal in. Each is a plain int at run time, but a type checker tells them apart."""

from typing import NewType

CharacterId = NewType("CharacterId", int)
EntryId = NewType("EntryId", int)

# For a character who is only being tried out, and is in no campaign.
TRIAL_ID = CharacterId(-1)

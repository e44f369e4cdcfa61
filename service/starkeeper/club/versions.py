"""The versions of an event that players and spectators read. They are written once, when the event is logged."""

import msgspec


class Version(msgspec.Struct, omit_defaults=True):
    """One reader's version. It is stored as MessagePack, so no field may be renamed, and a new one needs a default."""

    summary: str
    """If this is empty, the event shows the reader nothing, and is withheld from them."""
    reply: bytes | None = None
    """The reader's packed reply, or empty if they get none.

    None means that nothing was concealed, so the marks are enough.
    """


EventVersions = dict[str, Version]
"""By member id, with `EVERYONE` for the rest. It is empty if all read the same."""
encode_versions = msgspec.msgpack.Encoder().encode
decode_versions = msgspec.msgpack.Decoder(EventVersions).decode

GAMEKEEPERS = "*"
Briefs = dict[str, bytes]
"""Each reader's `Brief`, by member id, with `GAMEKEEPERS` for them and `EVERYONE` for the rest."""
encode_briefs = msgspec.msgpack.Encoder().encode
decode_briefs = msgspec.msgpack.Decoder(Briefs).decode


class Details(msgspec.Struct, array_like=True):
    """The parts of an event that grow with a map or a scene. They are stored as MessagePack, in this order."""

    reply: bytes | None
    versions: bytes | None
    briefs: bytes | None

    def size(self) -> int:
        return sum(len(part) for part in (self.reply, self.versions, self.briefs) if part)


encode_details = msgspec.msgpack.Encoder().encode
decode_details = msgspec.msgpack.Decoder(Details).decode

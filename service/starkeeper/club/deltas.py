"""Large things that change a little at a time, such as a map, each stored as its difference from an earlier one.

A series is the successive states of one thing, numbered from 0 by generation. Each state is a Zstandard frame whose
dictionary is its base: the state whose generation is its own without the lowest set bit. So 13 is built on 12, 8 and
0, and reading any of a million states takes at most 20 frames. Subversion calls these skip-deltas.

A row is never changed, and is deleted only with its table. So no undo, and no deleted record, can take a base away.
"""

from sqlalchemy import bindparam, func, insert, select
from zstandard import (
    DICT_TYPE_RAWCONTENT,
    ZstdCompressionDict,
    ZstdCompressionParameters,
    ZstdCompressor,
    ZstdDecompressor,
    ZstdError,
)

from starkeeper.club.schema import deltas
from starkeeper.club.session import Session
from starkeeper.club.store import StoreError
from starkeeper.core.cancellation import stop_if_unwanted

LARGE = 1024
"""The size, in bytes, from which a delta saves enough to be worth its row and its queries."""
_LEVEL = 9
"""At lower levels, Zstandard misses most matches in a base that is over a megabyte."""
_OF_SERIES = (deltas.c.table_id == bindparam("table"), deltas.c.series == bindparam("series"))
_LATEST = select(func.max(deltas.c.generation)).where(*_OF_SERIES)
_FRAMES = (
    select(deltas.c.data)
    .where(*_OF_SERIES, deltas.c.generation.in_(bindparam("generations", expanding=True)))
    .order_by(deltas.c.generation)
)
_ADD = insert(deltas)


def add_state(session: Session, series: str, state: bytes) -> int:
    """Store the next state of a series, under the table's lock, and return its generation."""
    latest = session.db.scalar(_LATEST, {"table": session.table.id, "series": series})
    generation = 0 if latest is None else latest + 1
    base = read_state(session, series, _base_of(generation)) if generation else b""
    settings = ZstdCompressionParameters.from_level(
        _LEVEL, source_size=len(state), dict_size=len(base), write_checksum=True
    )
    frame = ZstdCompressor(dict_data=_dictionary(base), compression_params=settings).compress(state)
    session.db.execute(_ADD, {"table_id": session.table.id, "series": series, "generation": generation, "data": frame})
    session.log_bytes += len(frame)
    return generation


def read_state(session: Session, series: str, generation: int) -> bytes:
    generations = [generation]
    while generations[-1]:
        generations.append(_base_of(generations[-1]))
    frames = session.db.scalars(
        _FRAMES, {"table": session.table.id, "series": series, "generations": generations}
    ).all()
    if len(frames) != len(generations):
        raise StoreError(LookupError(f"generation {generation} of {series} has lost a row of deltas"))
    state = b""
    try:
        for frame in frames:
            stop_if_unwanted()
            state = ZstdDecompressor(dict_data=_dictionary(state)).decompress(frame)
    except ZstdError as error:
        raise StoreError(ValueError(f"generation {generation} of {series} is damaged: {error}")) from None
    return state


def _base_of(generation: int) -> int:
    return generation & (generation - 1)


def _dictionary(base: bytes) -> ZstdCompressionDict | None:
    return ZstdCompressionDict(base, DICT_TYPE_RAWCONTENT) if base else None

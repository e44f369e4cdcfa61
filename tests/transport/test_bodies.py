import asyncio

import pytest

from starkeeper.core.errors import CallError
from starkeeper.transport import bodies
from starkeeper.transport.bodies import Bodies


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_BODY_BYTES", 10)
    monkeypatch.setattr(bodies, "MAX_ARRIVING_BYTES", 15)
    monkeypatch.setattr(bodies, "_DRAINED_BYTES", 40)


class Upload(asyncio.Queue):
    def __init__(self, reader, *chunks, length=b"", caller=None):
        super().__init__()
        self.send(*chunks)
        self.reading = asyncio.create_task(reader.read(self.get, length, caller))

    def send(self, *chunks):
        """An empty chunk is the last."""
        for chunk in chunks:
            self.put_nowait({"type": "http.request", "body": chunk, "more_body": bool(chunk)})
        return self

    async def outcome(self):
        try:
            return await self.reading
        except CallError as error:
            return error.reason


@pytest.mark.parametrize(
    ("chunks", "length", "outcome", "unread"),
    [
        ([b"12345", b""], b"5", b"12345", 1),
        ([b"12345", b"67890", b""], b"10", b"1234567890", 0),
        ([b"12345", b"67890", b""], b"", b"1234567890", 0),
        ([b"12345678901", b""], b"11", "BODY_TOO_LARGE", 0),
        ([b"12345"] * 8 + [b""], b"", "BODY_TOO_LARGE", 0),
        ([b"12345"] * 100, b"500", "BODY_TOO_LARGE", 91),
    ],
)
def test_a_body_is_read_whole_or_drained_a_while_and_refused(chunks, length, outcome, unread):
    async def run():
        upload = Upload(Bodies(), *chunks, length=length)
        assert (await upload.outcome(), upload.qsize()) == (outcome, unread)

    asyncio.run(run())


def test_bodies_that_are_still_arriving_share_one_limit():
    async def run():
        reader = Bodies()
        slow = Upload(reader, b"123456789")
        Upload(reader, b"123456789", length=b"11")  # It is too large, so it holds nothing.
        assert await Upload(reader, b"1234567", b"").outcome() == "BUSY"
        assert await Upload(reader, b"123456", b"").outcome() == b"123456"
        assert await Upload(reader, b"1234567", length=b"7").outcome() == b"1234567"
        assert await slow.send(b"").outcome() == b"123456789"
        assert await Upload(reader, b"1234567", b"").outcome() == b"1234567"

    asyncio.run(run())


def test_a_body_that_stalls_or_breaks_off_gives_up_its_room(monkeypatch):
    monkeypatch.setattr(bodies, "_SILENCE_SECONDS", 0.01)

    async def run():
        reader = Bodies()
        assert await Upload(reader, b"123456789").outcome() == "DISCONNECTED"
        broken = Upload(reader, b"123456789")
        broken.put_nowait({"type": "http.disconnect"})
        assert await broken.outcome() == "DISCONNECTED"
        assert await Upload(reader, b"1234567890", b"").outcome() == b"1234567890"

    asyncio.run(run())


def test_one_caller_cannot_take_all_the_room(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_FOR_A_CALLER", 9)

    async def run():
        reader = Bodies()
        slow = Upload(reader, b"123456789", caller="greedy")
        assert await Upload(reader, b"1", b"", caller="greedy").outcome() == "BUSY"
        assert await Upload(reader, b"1", b"2", b"", length=b"2", caller="greedy").outcome() == b"12"  # It is small.
        assert await Upload(reader, b"123456", b"", caller="other").outcome() == b"123456"
        assert await slow.send(b"").outcome() == b"123456789"

    asyncio.run(run())

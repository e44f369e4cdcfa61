import asyncio

from starkeeper.transport import unread
from starkeeper.transport.unread import Unread


def test_replies_that_nobody_reads_are_cut_off_and_cost_others_nothing(monkeypatch):
    monkeypatch.setattr(unread, "MAX_UNREAD_BYTES", 35)
    monkeypatch.setattr(unread, "PART_BYTES", 4)
    received = {}

    async def scene():
        replies, reading, sending = Unread(), asyncio.Event(), []
        for name in ("slow phone", "greedy 1", "greedy 2", "greedy 3"):

            async def send(part, name=name):
                await reading.wait()
                received[name] = received.get(name, b"") + part.get("body", b"")

            sending.append(asyncio.create_task(replies.send(send, [], b"0123456789", name.split()[0])))
            await asyncio.sleep(0)
        reading.set()
        await asyncio.gather(*sending)

    asyncio.run(scene())
    assert received == dict.fromkeys(("slow phone", "greedy 2", "greedy 3"), b"0123456789")

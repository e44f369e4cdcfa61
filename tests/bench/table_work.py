"""Tables of any size for `growth.py`, each with one thing to do again and again. What is sent is counted gzipped."""

import sys
import tempfile
from itertools import count
from pathlib import Path

from pairs import answer, method_at
from skirmishes import onedice_fight
from store import Sample

from starkeeper.api.table_calls import TableCall
from starkeeper.config import Settings
from starkeeper.transport.replies import http_reply
from starkeeper.wire.json_input import read_message

sys.path.insert(0, str(Path(__file__).parent.parent))

from support.stores import stored_bytes

LOOK_BACK = 25
"""The events that the page reads on opening."""


def sent(reply):
    return len(http_reply(b"gzip", reply)[1])


class Table:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._settings = Settings(data_dir=Path(self._folder.name))
        self._table = Sample(0, self._settings)
        self._numbers = count()

    def close(self):
        self._table.store.close()
        self._folder.cleanup()

    def _play(self, route, request):
        method = method_at(route)
        at_table = {**request, "table": {"id": self._table.id, "omitRecords": True}}
        return TableCall(
            self._table.store, method, read_message(method.request_type, at_table), self._table.key
        ).run_here()

    def _manage(self, name, request):
        method = method_at(name)
        request = read_message(method.request_type, {"tableId": self._table.id, **request})
        return self._table.manage(method, request, self._table.key)

    def _keep(self, kind, value):
        return self._manage("CreateRecord", {"value": {"@type": kind, **value}, "visibility": "public"}).id

    def _read(self, name, **fields):
        return self._table.ask(name, self._table.players_key, **fields)

    def _latest_events(self, most):
        after = max(0, self._read("GetTable").table.last_event - most)
        return sent(self._read("ListEvents", after=after, brief=True))

    def act(self):
        """Return the bytes of the Gamekeeper's reply."""
        raise NotImplementedError

    def catch_up(self):
        """Return the bytes that a player's open page is sent for the latest event."""
        return self._latest_events(1)

    def open_page(self):
        return sent(self._read("ListViews", page_size=500)) + self._latest_events(LOOK_BACK)

    def bytes_for_each(self, times):
        self.open_page()
        before = stored_bytes(self._settings)
        replies, players = zip(*((self.act(), self.catch_up()) for _ in range(times)), strict=True)
        stored = stored_bytes(self._settings) - before
        return {"Stored": stored / times, "Its reply": sum(replies) / times, "Sent to a player": sum(players) / times}


class Fight(Table):
    def __init__(self, size):
        super().__init__()
        start = onedice_fight(size // 2)
        for side in start["combatants"]:
            side["character"]["maxHealth"] = 1000  # So that it never ends.
        self._fight = {"record": {"id": self._play("onedice/fights:start", start).fight.record.id}}

    def act(self):
        return sent(self._play("onedice/fights:advance", {"fight": self._fight, "autoPlay": "action"}))


class Sector(Table):
    def __init__(self, size):
        super().__init__()
        rolled = {"clusters": list(range(1, size + 1)), "grid": "hex", "dice": {"seed": "bench"}}
        sector = answer("onedice/sectors:generate", rolled)["sector"]
        self._places = [system["id"] for cluster in sector["clusters"] for system in cluster["systems"]]
        self._id = self._keep("onedice.StarSector", sector)
        self._held = []

    def act(self):
        number = next(self._numbers)
        edit = {"id": self._places[number * 37 % len(self._places)], "notes": f"Pirates, sighting {number}"}
        return sent(self._play("onedice/sectors:edit", {"sector": {"record": {"id": self._id}}, "edits": [edit]}))

    def _read_map(self):
        reply = self._read("GetRecordParts", record_id=self._id, held=self._held)
        self._held = [part.digest for part in reply.parts]
        return sent(reply)

    def catch_up(self):
        return super().catch_up() + self._read_map()

    def open_page(self):
        self._held = []
        return super().open_page() + self._read_map()


class Sheets(Table):
    def __init__(self, size):
        super().__init__()
        self._sheet = {"@type": "onedice.Character", **onedice_fight(1)["combatants"][0]["character"]}
        self._ids = [self._keep("onedice.Character", {**self._sheet, "name": f"Hand {one}"}) for one in range(size)]

    def act(self):
        value = {**self._sheet, "name": f"Renamed {next(self._numbers)}"}
        return sent(self._manage("UpdateRecord", {"recordId": self._ids[0], "value": value}))

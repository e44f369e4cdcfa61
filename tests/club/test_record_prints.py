"""One call prints anything that a table keeps."""

import pytest

from bench.skirmishes import noun_of
from support import pdf
from support.club import GREY
from support.concealed_play import NAME_ONLY, at_a_table
from systems.test_views import TableCast, samples

SCENES = {sample.id: sample.values[0] for sample in samples("SCENES")}
SHEETS = {sample.id: sample.values[0] for sample in samples("SHEETS")}


def printed(person, record_id, **request):
    return pdf.text(person.do("POST", f"/records/{record_id}:print", request)).lower()


@pytest.mark.parametrize(
    "sample", ["onedice: an ambush of ships", "empires: an ambush", "spacerock: an ambush", "serenity: a gunfight"]
)
def test_a_scene_and_its_cast_print_with_nobody_hidden_unless_the_gamekeeper_asks(sample, tmp_path):
    def work(table):
        cast, gamekeeper = TableCast(table), table.gamekeeper
        route, start = SCENES[sample](cast)
        scene_id = gamekeeper.play(f"{route}:start", start)[noun_of(route)]["record"]["id"]
        pieces = gamekeeper.do("GET", f"/records/{scene_id}:view")["scene"]["pieces"]
        hidden = [piece["name"].lower() for piece in pieces if piece["hidden"]]
        own = next(piece for piece in pieces if piece["recordId"] and table.pia.id in piece["controllers"])
        assert hidden
        assert all(name in printed(gamekeeper, scene_id, withSecrets=True) for name in hidden)
        assert own["name"].lower() in printed(table.pia, own["recordId"], withSecrets=True)
        for text in (printed(gamekeeper, scene_id), printed(table.pia, scene_id, withSecrets=True)):
            assert not [name for name in hidden if name in text]

    at_a_table(tmp_path, "", 7, work)


def test_a_battles_report_tells_what_was_played_and_not_what_was_undone(tmp_path):
    def work(table):
        _, start = SCENES["empires: battle"](TableCast(table))
        table.start(start)
        table.advance(table.gamekeeper, autoPlay="AUTO_PLAY_ROUND")
        one_round = printed(table.sam, table.scene["record"]["id"])
        event = table.advance(table.gamekeeper, autoPlay="AUTO_PLAY_ROUND")["trace"]["event"]
        assert len(printed(table.sam, table.scene["record"]["id"])) > len(one_round)
        table.gamekeeper.do("POST", "/events:undo", {"event": event})
        assert printed(table.sam, table.scene["record"]["id"]) == one_round

    at_a_table(tmp_path, "empires/battles", 7, work)


def test_a_map_prints_in_the_players_edition_and_a_hidden_sheet_only_with_secrets(tmp_path):
    def work(table):
        cast, gamekeeper = TableCast(table), table.gamekeeper
        SHEETS["onedice: a cluster"](cast)
        cluster = cast.kept[0]["record"]["id"]
        assert "tarn" in printed(gamekeeper, cluster)
        assert "nook" not in printed(gamekeeper, cluster) + printed(table.pia, cluster, withSecrets=True)
        assert "nook" in printed(gamekeeper, cluster, withSecrets=True)

        duke = gamekeeper.keep({**GREY, "name": "Duke Traitor"}, visibility="gamekeeper")["id"]
        assert gamekeeper.refused("POST", f"/records/{duke}:print") == "RECORD_NOT_FOUND"
        assert table.pia.refused("POST", f"/records/{duke}:print", {"withSecrets": True}) == "RECORD_NOT_FOUND"
        assert "duke traitor" in printed(gamekeeper, duke, withSecrets=True)

    at_a_table(tmp_path, "", 7, work)


def test_someone_known_only_by_name_and_a_note_print_without_what_is_kept_back(tmp_path):
    def work(table):
        gamekeeper = table.gamekeeper
        spy = gamekeeper.keep({**GREY, "name": "Jackal", "skills": {"Bruiser": 2}, "secrecy": NAME_ONLY})["id"]
        assert "jackal" in printed(gamekeeper, spy)
        assert printed(gamekeeper, spy) == printed(table.sam, spy, withSecrets=True)
        assert printed(gamekeeper, spy) != printed(gamekeeper, spy, withSecrets=True)

        note = gamekeeper.keep({"title": "Rumours", "text": "The port is shut.", "privateNotes": "A trap."}, "Note")[
            "id"
        ]
        assert "the port is shut" in printed(gamekeeper, note)
        assert "a trap" not in printed(gamekeeper, note)
        assert "a trap" in printed(gamekeeper, note, withSecrets=True)

    at_a_table(tmp_path, "", 7, work)

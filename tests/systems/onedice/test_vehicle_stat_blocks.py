import pytest

from support.calls import call

MINER = "Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1 X 25"
FIGHTER = "Wasp, S 4 Q 7 H 10 D 10 Mv 3 Ju - Ca - Cr 1 Sz small"
MULE = "Mule, S 5 Q 2 H 11 D 6 Mv 40 Cr 2/6 Cost 1.5 Million+"


def parse(text, **more):
    return call("onedice/statBlocks:parse", {"text": text, **more})


def figures(vehicle):
    return [vehicle.get(name) for name in ("name", "strong", "maxHealth", "move", "crew", "passengers", "cost")]


@pytest.mark.parametrize(
    "text",
    [
        MULE,
        MULE.lower().replace("mule", "Mule"),
        "Mule\r\nS: 5, Q: 2, H: 11, D: 6, Mv: 40,\r\nCr: 2 / 6, Cost: 1,500,000\r\n",
        "- **Mule** S5 Q2 H11 D6 Mv40 Cr\u00a02/6 Cost 1.5\nmillion.",
    ],
)
def test_a_vehicle_is_read_however_it_is_typed(text):
    reply = parse(text)
    assert [figures(vehicle) for vehicle in reply["vehicles"]] == [["Mule", 5, 11, 40, 2, 6, 1_500_000]]
    assert reply["problems"] == []


def test_the_books_vehicles_are_known_as_its_pdf_gives_them():
    reply = parse(
        "Hovertank, Small, S 7 Q 5 H 15 D 10 Mv 90 Cr 6 Cost 2 Million+ Hovercra, Small, S 3 Q 4 H 9 D 5 Mv 55 "
        "Cr 1/3 Cost 30,000+ Ra, Small, S 1 Q 1 H 3 D 3 Mv 5 Cr 1 or 2 Cost 0\n"
        "Rowboat, S 1 Q 2 H 6 D 4 Mv 10 Cr 6 or less Cost 2000"
    )
    assert [figures(vehicle) for vehicle in reply["vehicles"]] == [
        ["Small Hovertank", 7, 15, 90, 6, None, 2_000_000],
        ["Small Hovercraft", 3, 9, 55, 1, 3, 30_000],
        ["Small Raft", 1, 3, 5, 1, 1, 0],
        ["Rowboat", 1, 6, 10, 1, 5, 2000],
    ]
    assert reply["problems"] == []
    assert reply["vehicles"][0]["weapons"][0]["skill"] == "Artillery"


def test_every_vehicle_is_read_back_as_it_was_written():
    listed = call("onedice/catalog/vehicles", {})["vehicles"]
    reply = parse(call("onedice/statBlocks:format", {"vehicles": listed})["text"])
    assert list(map(figures, reply["vehicles"])) == list(map(figures, listed))


@pytest.mark.parametrize("gap", ["\n", " "])
def test_characters_ships_and_vehicles_can_share_a_text(gap):
    reply = parse(gap.join([MINER, MULE, FIGHTER, MULE, MINER]))
    names = {kind: [one["name"] for one in reply[kind]] for kind in ("characters", "ships", "vehicles")}
    assert names == {"characters": ["Miner"] * 2, "ships": ["Wasp"], "vehicles": ["Mule"] * 2}


def test_what_follows_a_vehicles_figures_is_reported():
    (problem,) = parse(f"{MULE} Wp Laser Cannon")["problems"]
    assert "Laser Cannon" in problem["message"]


def test_a_ship_is_the_gamekeepers_like_a_character_unless_the_request_says_not():
    assert [parse(FIGHTER, **more)["ships"][0]["npc"] for more in ({}, {"npc": False})] == [True, False]


@pytest.mark.parametrize(
    ("typed", "name", "doubt"),
    [
        ("Ground-Level And Low-Level Flying Vehicles Airboat", "Airboat", 'Flying Vehicles" is left out'),
        ("VEHICLES: Mule", "Mule", "is left out"),
        ("Things That Float Rowboat", "Things That Float Rowboat", "the book's Rowboat"),
    ],
)
def test_a_heading_on_a_vehicles_line_never_joins_its_name_in_silence(typed, name, doubt):
    reply = parse(f"{typed}, S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8")
    (problem,) = reply["problems"]
    assert (reply["vehicles"][0]["name"], problem["warning"]) == (name, True)
    assert doubt in problem["message"]


@pytest.mark.parametrize(
    ("typed", "cost"),
    [("20M", 20_000_000), ("2.5m", 2_500_000), ("30k+", 30_000), ("1bn", 10**9), ("5 thousand", 5000)],
)
def test_a_price_may_be_shortened(typed, cost):
    reply = parse(f"{FIGHTER} Cost {typed}\n{MULE.replace('1.5 Million+', typed)}")
    assert (reply["ships"][0]["cost"], reply["vehicles"][0]["cost"], reply["problems"]) == (cost, cost, [])


@pytest.mark.parametrize("name", ["Kestrel II.", "1. Fleet", "-Ace-", "S 5 Q 5", 'The "Last. Best. Hope": Mk 2'])
def test_any_name_comes_back_from_its_block(name):
    read = parse(f"{MINER}\n{FIGHTER}\n{MULE}")
    named = {kind: [{**read[kind][0], "name": name}] for kind in ("characters", "ships", "vehicles")}
    reply = parse(call("onedice/statBlocks:format", named)["text"])
    assert ([reply[kind][0]["name"] for kind in named], reply["problems"]) == ([name] * 3, [])


def test_a_vehicle_with_the_name_and_figures_of_one_of_the_books_has_its_weapons():
    block = call("onedice/statBlocks:format", {"vehicles": [{"name": "Gunboat"}]})["text"]
    (book,), (rusty,) = parse(block)["vehicles"], parse(f"Rusty {block}")["vehicles"]
    assert book["weapons"]
    assert rusty == {**book, "name": "Rusty Gunboat"}

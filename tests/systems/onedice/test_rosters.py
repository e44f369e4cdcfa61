import csv
import io

import pytest

from support.calls import call, call_message

ROWS = [
    ["Name", "Job", "Strong", "Clever", "Quick", "Credits", "Skills", "Weapons", "Gear"],
    [
        "Grey Asher",
        "Bodyguard",
        "3",
        "1",
        "2",
        "1200",
        "Bruiser 2; Dodgy 1",
        "Heavy Pistol",
        "Medi-Pack x2; Power Armour",
    ],
    ["Éloïse, Lady", "Dilettante", "2", "2", "2", "30000", "Art 1, Craft (Lace) 2", "Laser Rifle (with Sights)", ""],
]
HEADER = "Name,Strong,Clever,Quick"


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def parse(text):
    return call("onedice/rosters:parse", {"text": text})


def faults(reply):
    return [(problem["line"], problem["warning"]) for problem in reply["problems"]]


CLEAN = saved(ROWS)


def test_a_party():
    reply = parse(CLEAN)
    grey, lady = reply["characters"]
    assert (grey["npc"], grey["health"], grey["credits"], grey["effective"]["defence"]) == (False, 9, 1200, 11)
    assert (grey["weapons"][0]["damage"], grey["gear"][0]["quantity"]) == (4, 2)
    assert (lady["name"], lady["skills"]) == ("Éloïse, Lady", {"Art": 1, "Craft (Lace)": 2})
    assert lady["weapons"][0]["attachments"][0]["effects"]["skills"] == {"Shooting": 2}
    assert reply["problems"] == []
    assert call("onedice/statBlocks:parse", {"text": CLEAN})["characters"] == [grey, lady]


SAVED = {
    "excel": "\ufeff" + CLEAN + ",,,,,,,,\r\n",
    "accents apart": CLEAN.replace("É", "E\u0301"),
    "commas after the last cell": CLEAN.replace("Armour\r", "Armour,,\r"),
    "old mac": saved(ROWS, lineterminator="\r"),
    "semicolons": "sep=;\n" + saved(ROWS, delimiter=";").replace("1200", "1.200").replace(";3;", ";3,0;"),
    "tabs": saved(ROWS, delimiter="\t"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "padded": saved([[f" {cell} " for cell in row] for row in ROWS]),
    "empty edges": saved([[], *(["", *row, "", ""] for row in ROWS)]),
    "reversed columns": saved([row[::-1] for row in ROWS]),
    "short headings": CLEAN.replace("Strong,Clever,Quick", "S,c,QUICK"),
    "formatted numbers": CLEAN.replace("30000", '"30,000.00"').replace("1200", "1 200 cr").replace(",3,", ",3.0,"),
    "exponents": CLEAN.replace("30000", "3.00E+04"),
    "spaces after quotes": CLEAN.replace('",', '" ,'),
    "fenced, with a comment": f"```csv\n{CLEAN}# That is everyone.\n```",
    "repeated header": saved([*ROWS[:2], [], ROWS[0], ROWS[2]]),
    "lines in a cell": CLEAN.replace("Medi-Pack x2; Power Armour", '"2 x medipack\nPower Armour"'),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 9, *ROWS[1:]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_rosters_as_people_save_them(form):
    assert parse(SAVED[form]) == parse(CLEAN)


def test_skills_may_have_columns_and_other_columns_are_reported():
    reply = parse(f"The crew\n{HEADER},Pilot,Zero G,Player,GM notes\nBo,1,2,3,2,,Sam,A spy")
    (bo,) = reply["characters"]
    assert (bo["skills"], bo["gamekeeperNotes"], bo["notes"]) == ({"Pilot": 2}, "A spy", "")
    assert faults(reply) == [(1, True), (2, True)]


def test_a_character_above_the_header_is_not_taken_for_a_title():
    assert faults(parse(f"Al,1,2,3\n{HEADER}\nBo,1,2,3")) == [(1, False)]


def test_a_measure_is_no_count():
    (bo,) = parse(f"{HEADER},Gear\nBo,1,2,3,50 m Rope; 3 Maps; 2 x 10 ft Pole")["characters"]
    assert {item["name"]: item["quantity"] for item in bo["gear"]} == {"50 m Rope": 1, "Maps": 3, "10 ft Pole": 2}


@pytest.mark.parametrize("name", ["Sum", "#1", "'Ace'"])
def test_a_name_is_not_taken_for_totals_or_a_comment(name):
    file = call_message(
        "onedice/rosters:export", {"characters": [{"name": name, "strong": 1, "clever": 1, "quick": 1}]}
    )
    assert [each["name"] for each in parse(file.data.decode())["characters"]] == [name]


@pytest.mark.parametrize(
    "bad",
    [
        "Bo,two,2,2",
        "Bo,2,2",
        "Bo,2,2,2,1,200",
        "Bo,2,2,2,1.200",
        "Bo,2,2,2,2M",
        "Bo,200,2,2",
        "Bo,2,2,2,09-Nov",
        '"Bo,2,2,2',
    ],
)
def test_a_bad_row_is_reported_and_the_rest_are_read(bad):
    reply = parse(f'{HEADER},Credits\n"Al\nOne",1,2,3\n{bad}\nCy,3,2,1')
    assert [each["name"] for each in reply["characters"]] == ["Al One", "Cy"]
    assert faults(reply) == [(4, False)]


@pytest.mark.parametrize("text", ["", "Bo,1,2,3", f"{HEADER},S\nBo,1,2,3,2"])
def test_nothing_is_read_without_a_clear_header(text):
    reply = parse(text)
    assert (reply["characters"], faults(reply)) == ([], [(1, False)])


def test_armour_is_not_counted_twice():
    reply = parse(f"{HEADER},Health,Defence,Gear\nAl,3,1,2,4/9,11,Power Armour\nBo,3,1,2,12,9,Power Armour")
    read = [(each["health"], each["maxHealth"], each["effective"]["defence"]) for each in reply["characters"]]
    assert read == [(4, 9, 11), (12, 12, 11)]
    assert faults(reply) == [(2, True), (3, True)]


def test_every_species_and_catalogue_character_comes_back():
    party = call("onedice/catalog/npcs", {})["npcs"]
    for species in call("onedice/catalog/species", {})["species"]:
        party.append(
            call("onedice/characters:generate", {"species": species["name"], "dice": {"seed": "a"}})["character"]
        )
    file = call_message("onedice/rosters:export", {"characters": party})
    assert (file.file_name, file.warnings) == ("roster.csv", [])
    assert parse(file.data.decode())["characters"] == party


def test_text_stays_text_and_secrets_stay_out():
    bo = {"name": "=1+1", "notes": "'-ish", "strong": 1, "clever": 1, "quick": 1, "gamekeeperNotes": "A spy"}
    file = call_message("onedice/rosters:export", {"characters": [bo]})
    assert b"\n'=1+1," in file.data
    assert b"spy" not in file.data
    assert "Gamekeeper's notes" in file.warnings[0]
    (back,) = parse(file.data.decode())["characters"]
    assert (back["name"], back["notes"]) == ("=1+1", "'-ish")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Skills,Weapons,Gear", "Bruser 2,Laser Rifle (with Sights),Power Armour"),
        ("Skills,Weapons,Gear", "Briuser 2,Lazer Rifle (with Sihgts),Power Armuor"),
        ("Skills,Weapons,Armour", "Bruiser 2,Laser Rifle (with Sights),Power Armour"),
        ("Skills,Gear", "Bruiser 2,Laser Rifle (with Sights); Power Armour"),
        ("Skills,Weapons", "Bruiser 2,Laser Rifle (with Sights); Power Armour"),
        ("Bruser,Weapon 1,Weapon 2,Armor,Inventory", "2,,Laser Rifle (with Sights),none,Power Armour"),
    ],
)
def test_what_is_plainly_meant_is_read(headings, cells):
    clean = parse(f"{HEADER},Skills,Weapons,Gear\nGrey,3,1,2,Bruiser 2,Laser Rifle (with Sights),Power Armour")
    (grey,) = parse(f"{HEADER},{headings}\nGrey,3,1,2,{cells}")["characters"]
    assert [grey] == clean["characters"]
    assert (grey["skills"], grey["weapons"][0]["damage"], grey["effective"]["defence"]) == ({"Bruiser": 2}, 6, 11)


@pytest.mark.parametrize("cell", ["+2", "Kevlar +2", "Kevlar (+2)", "Kevlar (Defence +2)", "Personal Energy Shield +2"])
def test_armour_adds_to_defence(cell):
    assert parse(f"{HEADER},Armour\nGrey,3,1,2,{cell}")["characters"][0]["effective"]["defence"] == 11


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("Skills", "Brawling 2", "Brawling 2 (Clever)"),
        ("Skills", "Dodge 2", 'Did you mean "Dodgy"?'),
        ("Skills", "Pilot 1.5", "whole number"),
        ("Armour", "Kevlar", "Plating +2"),
        ("Armour", "11", "Plating +2"),
        ("Weapons", "Blaster", "could not attack"),
        ("Gear", "Rifle", "(no effect)"),
        ("Gear", "Powered Armour", 'Did you mean "Power Armour"?'),
        ("Sidearm", "Laser Pistol", "Move it to"),
        ("Notes,", ",Laser Pistol", "no heading"),
        ("Armour Bonus", "2", "not known"),
        ("Pilot,Cooking", "1,2", "Cooking 2 (Clever)"),
        ("Visible", "no", "call it Hidden"),
        ("Secret", "A spy", "yes or no"),
    ],
)
def test_a_row_whose_sheet_could_be_wrong_is_not_read(headings, cells, cause):
    reply = parse(f"{HEADER},{headings}\nGrey,3,1,2,{cells}\nBo,1,2,3")
    (fault,) = (problem for problem in reply["problems"] if not problem["warning"])
    assert ([each["name"] for each in reply["characters"]], fault["line"]) == (["Bo"], 2)
    assert cause in fault["message"]


def test_things_of_the_players_own_are_kept_as_written():
    reply = parse(f"{HEADER},Skills,Gear,Age\nBo,1,2,3,Dodge 1 (Quick),Lucky Coin; Toy Pistol (no effect),34")
    (bo,) = reply["characters"]
    assert (bo["skills"], [item["name"] for item in bo["gear"]]) == ({"Dodge": 1}, ["Lucky Coin", "Toy Pistol"])


def test_secrecy_and_odd_kit_come_back_from_an_export():
    bo = {
        "name": "Bo",
        "strong": 1,
        "clever": 1,
        "quick": 1,
        "secrecy": {"hidden": True},
    }
    bo["gear"] = [{"name": name} for name in ("Toy Pistol", "Laser Rifle", "Power Armor Mk")]
    bo["gear"].append({"name": "Power Armour", "effects": {}})
    file = call_message("onedice/rosters:export", {"characters": [bo]})
    assert parse(file.data.decode())["characters"] == [call("onedice/gear:stow", {"character": bo})["character"]]


def test_the_first_releases_export_opens_whole():
    header = "Name,Job,Species,NPC,Strong,Clever,Quick,Psi,Health,Max Health,Base Defence,Base Move,Stunt Points,"
    header += "Max Stunt Points,Level,Experience,Credits,Condition,Skills,Weapons,Gear,Notes"
    (bo,) = parse(f"{header}\nBo,,,no,1,1,1,,3,3,3,10,6,6,1,,,active,,Prop,Toy Pistol,")["characters"]
    assert (bo["weapons"], [item["name"] for item in bo["gear"]]) == ([], ["Prop", "Toy Pistol"])


def test_a_weapon_with_no_effect_is_gear_so_that_its_owner_can_fight():
    reply = parse(f"{HEADER},Weapons\nBo,1,2,3,Prop (no effect); Laser Pistol (no effect); Knife")
    (bo,) = reply["characters"]
    assert [[item["name"] for item in bo[kit]] for kit in ("weapons", "gear")] == [["Knife"], ["Prop", "Laser Pistol"]]
    assert [problem["warning"] for problem in reply["problems"]] == [True, True]
    fight = call("onedice/fights:start", {"combatants": [{"character": bo}, {"npcName": "Thief"}]})["fight"]
    assert len(fight["combatants"]) == 2


def test_a_row_with_a_weapon_that_its_owner_cannot_roll_for_is_not_read():
    reply = parse(f'{HEADER},Weapons\nBo,1,2,3,"Mind Lash (Telekinesis, Damage 2)"')
    assert reply["characters"] == []
    assert "Bo has no Psi" in reply["problems"][0]["message"]


@pytest.mark.parametrize("cells", ["Combat Rifle,{} x3", "Combat Rifle; {} x3,"])
@pytest.mark.parametrize(("grenade", "damage"), [("Rifle Grenade", 9), ("Plasma Rifle Grenade", 10)])
def test_counted_grenades_are_rounds_that_run_out(cells, grenade, damage):
    (character,) = parse(f"{HEADER},Weapons,Gear\nGrey,2,2,2,{cells.format(grenade)}")["characters"]
    assert [weapon["name"] for weapon in character["weapons"]] == ["Combat Rifle"]
    request = {"attacker": {"character": character}, "target": {"npcName": "Miner"}, "distance": 10}
    shot = call("onedice/attacks:resolve", {**request, "attack": {"weapon": grenade}, "dice": {"faces": [6]}})
    assert shot["damage"] == 6 + 2 - 6 + damage
    assert [item["quantity"] for item in shot["attacker"]["character"]["gear"]] == [2]


@pytest.mark.parametrize("totals", ["Total,,,,350", "Grand total:,4,3,5,350", ",,,Sum,350"])
def test_a_row_of_totals_is_passed_over(totals):
    reply = parse(f"{HEADER},Credits\nMara,3,1,2,100\nOsk,1,2,3,250\n{totals}")
    assert ([each["name"] for each in reply["characters"]], faults(reply)) == (["Mara", "Osk"], [(4, True)])


@pytest.mark.parametrize("date", ["4/6/2026", "2026-04-06", "06.04.26", "6-Apr", "Apr-06", "04. Jun", "Apr 6", "46118"])
def test_a_fraction_that_a_spreadsheet_made_a_date_is_named_as_one(date):
    (problem,) = parse(f"{HEADER},Health\nAda,2,2,2,{date}")["problems"]
    assert "makes a date of something like 4/6" in problem["message"]


def test_a_formulas_error_is_no_name():
    assert "a formula with no result" in parse(f"{HEADER}\n#REF!,2,2,2")["problems"][0]["message"]


def test_a_species_is_spelt_as_the_catalogues_or_doubted():
    reply = parse(f"{HEADER},Species\nAda,2,2,2,Mantis\nBo,2,2,2,Mantoids\nCy,2,2,2,Zorg")
    assert [each["species"] for each in reply["characters"]] == ["Mantid", "Mantoids", "Zorg"]
    assert ["is read as Mantid" in reply["problems"][0]["message"], faults(reply)] == [True, [(2, True), (3, True)]]
    assert 'Did you mean "Mantid"?' in reply["problems"][1]["message"]


def test_a_row_of_totals_is_passed_over_though_its_formulas_have_no_result():
    reply = parse(f"{HEADER}\nGrey,3,1,2\nTotal,#UNCALCULATED!,#REF!,2")
    assert [(problem["line"], problem["warning"]) for problem in reply["problems"]] == [(3, True)]


def test_a_comma_between_thousands_divides_nothing():
    cells = '"Zapper (Shooting, Damage 4, Range 1,500 m)","Rounds x1,000, 2,500 Pins, Nails (3,000)",30 m'
    reply = parse(f"{HEADER},Weapons,Gear,Move\nBo,1,2,3,{cells}")
    (bo,) = reply["characters"]
    assert (bo["weapons"][0]["range"], bo["move"], reply["problems"]) == (1500, 30, [])
    assert {item["name"]: item["quantity"] for item in bo["gear"]} == {"Rounds": 1000, "Pins": 2500, "Nails": 3000}


@pytest.mark.parametrize("details", ["with Sights and Smart Link", "with Sights, Smart Link", "Sights, Smart Link"])
def test_a_weapon_may_list_several_attachments(details):
    (bo,) = parse(f'{HEADER},Weapons\nBo,1,2,3,"Laser Rifle ({details})"')["characters"]
    assert [item["name"] for item in bo["weapons"][0]["attachments"]] == ["Sights", "Smart Link"]


@pytest.mark.parametrize("item", ["Knife (Damage d6+2)", "Knife (+1 damage)", "Vest (+2 Defence)"])
def test_a_figure_that_is_kept_only_as_a_note_is_pointed_out(item):
    (problem,) = parse(f"{HEADER},Gear\nBo,1,2,3,{item}")["problems"]
    assert problem["warning"]
    assert "is kept as a note, and changes no figure" in problem["message"]


def test_an_export_says_that_it_leaves_out_debts_and_what_would_keep_them():
    bo = {"name": "Bo", "strong": 1, "clever": 1, "quick": 1, "debts": [{"name": "Loan", "owed": 5}]}
    assert call_message("onedice/rosters:export", {"characters": [bo]}).warnings == [
        "Bo: a roster cannot hold all of their debts. To keep everything, save the game or export the table."
    ]

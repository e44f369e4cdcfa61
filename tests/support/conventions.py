"""A convention game in each system, as the `values` of a pack. `SECRETS` is in nothing that players may know."""

HIDDEN = {"hidden": True}
NAME_ONLY = {"revealedFields": ["name"]}
SECRETS = ["Vantongeren", "Wraith", "Lyonesse", "clone", "smugglers", "forgery", "tracer", "Ambush", "Bosun", "airlock"]


def kept(kind, record_id, controller=None, **fields):
    record = {"id": record_id, **({"controllers": [controller]} if controller else {})}
    return {"@type": kind, "record": record, **fields}


def ref(record_id):
    return {"record": {"id": record_id}}


def inside(value):
    return {field: part for field, part in value.items() if field != "@type"}


def note(title, text, **fields):
    return {"@type": "Note", "title": title, "text": text, **fields}


def encounter(name, kind, start, notes=""):
    return {"@type": "Encounter", "name": name, "sceneKind": kind, "start": start, "notes": notes, "secrecy": HIDDEN}


def _adventurer(name, job, scores, skills, weapon, *gear, **more):
    record_id = name.split()[0].lower()
    abilities = dict(zip(("strong", "clever", "quick"), scores, strict=True))
    kit = {"weapons": [{"name": weapon}], "gear": [{"name": item} for item in gear]}
    return kept("onedice.Character", record_id, name=name, job=job, skills=skills, **abilities, **kit, **more)


CREW = [
    _adventurer(
        "Grey Asher",
        "Bodyguard",
        (3, 1, 2),
        {"Bruiser": 2, "Shooting": 2, "Artillery": 1},
        "Laser Rifle",
        "Ablative Combat Armour",
        gamekeeperNotes="A clone, and does not know it.",
    ),
    _adventurer(
        "Ines Okoro", "Captain", (2, 3, 1), {"Command": 2, "Trade": 2, "Shooting": 1}, "Heavy Pistol", "Communicator"
    ),
    _adventurer("Tam Rook", "Pilot", (1, 2, 3), {"Pilot": 3, "Shooting": 1}, "Laser Pistol", "Standard Space Suit"),
    _adventurer(
        "Éloi Marchand", "Medic", (1, 3, 2), {"Medicine": 3, "Blades": 1}, "Vibro Dagger", "Medi-Pack", "Med Scanner"
    ),
    _adventurer("Bex Calloway", "Engineer", (2, 2, 2), {"Engineering": 3, "Bludgeon": 1}, "Cosh", "Engineering Kit"),
    _adventurer(
        "Zenith Park", "Scout", (1, 3, 2), {"Sensors": 2, "Navigate": 2, "Shooting": 1}, "Auto Pistol", "Hand Scanner"
    ),
]
_POSTS = [["guns", "torpedoes"], ["command", "communications"], ["helm"], ["sickbay"], ["engineering"], ["sensors"]]
STOWAWAY = kept(
    "onedice.Character",
    "mole",
    name="Oskar Vantongeren",
    npc=True,
    strong=2,
    clever=3,
    quick=2,
    secrecy=HIDDEN,
    skills={"Navigate": 5, "Shooting": 2},
    weapons=[{"name": "Laser Pistol"}],
    gamekeeperNotes="He planted the tracer.",
)
KESTREL = kept(
    "onedice.Ship",
    "kestrel",
    name="Kestrel",
    model="Basic Medium Military Spaceship",
    gamekeeperNotes="A tracer is hidden in the hold.",
    position={"mapId": "reach", "cell": 24},
    officers=[
        *({"character": inside(one), "stations": posts} for one, posts in zip(CREW, _POSTS, strict=True)),
        {"character": inside(STOWAWAY), "stations": ["navigation"]},
    ],
)
REACH = kept(
    "onedice.StarCluster",
    "reach",
    name="Avalon Reach",
    systems=[
        {
            "sir": "024 - Excalibur - F-V / M-VII 443B-4-6443 Scout Base",
            "notes": "The scouts are smugglers.",
            "orbits": ["planet", "planet", "asteroid belt", "gas giant"],
            "mainOrbit": 2,
            "mainWorld": "planet",
        },
        {"sir": "017 - Kettle - G-V Station"},
        {"sir": "009 - Lyonesse - K-III 2320-3-6324", "secrecy": HIDDEN},
    ],
)
_PARTY = [{"character": ref(one["record"]["id"])} for one in CREW]
_BRAWL = [
    *_PARTY,
    {"npcName": "Thief", "count": 3, "armedWith": ["Dagger"]},
    {"mooks": {"name": "Dock guards", "count": 8}},
]
_BATTLE = [{"side": "Crew", "ship": ref("kestrel")}, {"side": "Pirates", "ship": ref("wraith")}]
_LAST_STAND = [
    *_PARTY,
    {"character": ref("mole")},
    {"npcName": "Space Marine", "count": 5, "armedWith": ["Combat Rifle"]},
]

ONEDICE = [
    *CREW,
    KESTREL,
    STOWAWAY,
    kept(
        "onedice.Character", "fixer", name="Mott", npc=True, job="Bosun", strong=1, clever=3, quick=2, secrecy=NAME_ONLY
    ),
    kept("onedice.Ship", "wraith", name="Wraith", model="Basic Medium Military Spaceship", npc=True, secrecy=HIDDEN),
    REACH,
    note(
        "The contract",
        "Carry one sealed crate from Excalibur to Kettle.\n\nPayment is 4,000 credits, on delivery.",
        privateNotes="The seal is a forgery.",
    ),
    note("Hour one: the docks", "Start in the bar. The thieves come for the crate as it is loaded.", secrecy=HIDDEN),
    note("Hour two: Kettle", "The station has been silent for a week.", about="reach", place="017", secrecy=HIDDEN),
    note("A torn letter", "Meet me at the airlock. Come alone.", secrecy=HIDDEN),
    note("What the buyer wants", "The crate is bound for Lyonesse.", about="reach", place="009"),
    encounter("Trouble on the docks", "onedice.Fight", {"combatants": _BRAWL, "distance": 12}, "They want the crate."),
    encounter("Ambush at Kettle", "onedice.Battle", {"combatants": _BATTLE, "range": "close"}),
    encounter("The last stand", "onedice.Fight", {"combatants": _LAST_STAND, "distance": 20, "gravity": "zero"}),
]


def _hand(record_id, name, **more):
    dice = dict(
        zip(("agility", "strength", "vitality", "alertness", "intelligence", "willpower"), "868668", strict=True)
    )
    attributes = {attribute: f"d{sides}" for attribute, sides in dice.items()}
    skills = {"Guns": "d8", "Athletics": "d6"}
    return kept(
        "serenity.Character", record_id, name=name, skills=skills, weapons=[{"name": "Pistol"}], **attributes, **more
    )


_GANG = [{"character": ref(one), "side": side} for one, side in (("jo", "crew"), ("wen", "crew"), ("boss", "gang"))]
SERENITY = [
    _hand("jo", "Jo Tallis", gamekeeperNotes="A clone."),
    _hand("wen", "Wen Adair"),
    _hand("boss", "Oskar Vantongeren", npc=True, secrecy=HIDDEN),
    kept(
        "serenity.Ship",
        "gift",
        name="Summer's Gift",
        agility="d8",
        strength="d6",
        vitality="d8",
        alertness="d6",
        intelligence="d4",
        willpower="d6",
        speed=5,
        gamekeeperNotes="It has a tracer.",
    ),
    encounter("Ambush", "serenity.Fight", {"combatants": _GANG, "distance": 40}),
]

_WREN_CREW = [{"name": "Ida", "dexterity": 14, "department": "piloting"}, {"name": "Bo", "department": "weapons"}]
_BELT = {"kind": "asteroid field", "band": 4, "lastBand": 5, "level": 2}
SPACEROCK = [
    kept(
        "spacerock.Ship",
        "wren",
        name="Wren",
        size="Small",
        modules=[{"name": "Flak Cannon"}, {"name": "Shields 6"}],
        crew=_WREN_CREW,
        gamekeeperNotes="It has a tracer.",
    ),
    kept(
        "spacerock.Ship", "foe", name="Wraith", size="Medium", npc=True, modules=[{"name": "Auto-Gun"}], secrecy=HIDDEN
    ),
    encounter(
        "Ambush", "spacerock.Battle", {"combatants": [{"ship": ref("wren")}, {"ship": ref("foe")}], "hazards": [_BELT]}
    ),
]

ADVENTURE = [
    kept("adventure.Character", "oya", name="Oya Tern", agility=4, skills={"Observation": 2, "Stealth": 3}),
    kept("adventure.Character", "dov", name="Dov Reyes", deftness=4, skills={"Piloting": 3, "Navigation": 1}),
    kept("adventure.Character", "spy", name="Oskar Vantongeren", npc=True, secrecy=HIDDEN),
    kept("adventure.Vehicle", "skiff", name="Skiff", turret=2),
    encounter("Ambush", "adventure.Challenge", {"character": ref("oya"), "reconnaissance": {}}),
]


def _warship(record_id, name, empire, **more):
    fittings = [{"name": "Laser", "level": 4}, {"name": "Armour"}]
    return kept(
        "empires.Ship", record_id, name=name, hull="Frigate", drive="Fusion-2", fittings=fittings, empire=empire, **more
    )


_FLEETS = [
    {"side": side, "combatants": [{"ship": ref(ship)}]} for side, ship in (("Terra", "resolute"), ("Raiders", "foe"))
]
EMPIRES = [
    kept("empires.Empire", "terra", name="Terra", government="Democracy", income=120, technology={"Laser": 4}),
    _warship("resolute", "Resolute", "Terra"),
    _warship("wasp", "Wasp", "Krell"),
    _warship("foe", "Wraith", "Raiders", secrecy=HIDDEN),
    encounter("Ambush", "empires.Battle", {"fleets": _FLEETS}),
]

GAMES = {"onedice": ONEDICE, "serenity": SERENITY, "spacerock": SPACEROCK, "adventure": ADVENTURE, "empires": EMPIRES}

"""Start requests for an even fight or battle of any size, in each system that has them."""

PISTOL, RIFLE = [{"name": "Auto Pistol"}], [{"name": "Combat Rifle"}, {"name": "Dagger"}]


def onedice_fight(each):
    hero = {"name": "Marine", "strong": 2, "clever": 1, "quick": 3, "skills": {"Shooting": 1}, "weapons": PISTOL}
    foe = {"name": "Pirate", "npc": True, "strong": 3, "clever": 1, "quick": 2, "skills": {"Shooting": 2}}
    sides = ({"character": hero}, {"character": {**foe, "weapons": RIFLE}})
    return {"combatants": [{**side, "count": each} for side in sides], "distance": 20}


def onedice_battle(each):
    ship = {"model": "Basic Medium Military Spaceship"}
    ships = [
        {"id": f"{side}-{number}", "side": side, "ship": {**ship, "name": f"{side} {number}", "npc": side == "Krell"}}
        for side in ("Terra", "Krell")
        for number in range(each)
    ]
    return {"combatants": ships, "range": "BATTLE_RANGE_LONG"}


def spacerock_battle(each):
    ship = {"size": "Medium", "modules": [{"name": "Auto-Gun"}, {"name": "Armour +1"}]}
    ships = [{**ship, "name": f"Ship {number}", "npc": number >= each} for number in range(2 * each)]
    return {"combatants": [{"ship": ship} for ship in ships]}


def serenity_fight(each):
    person = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d8")
    person |= {"skills": {"Guns": "d6", "Athletics": "d6"}, "weapons": [{"name": "Pistol"}]}
    people = [
        {"side": side, "character": {**person, "name": f"{side} {number}"}}
        for side in ("Crew", "Bandit")
        for number in range(each)
    ]
    return {"combatants": people, "distance": 40}


def empires_battle(each):
    ship = {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser", "level": 2}, {"name": "Armour"}]}
    fleets = [
        {"side": side, "combatants": [{"ship": {**ship, "name": side}, "count": each}]} for side in ("Terra", "Krell")
    ]
    return {"fleets": fleets, "range": "Medium"}


SKIRMISHES = {
    "onedice/fights": onedice_fight,
    "onedice/battles": onedice_battle,
    "spacerock/battles": spacerock_battle,
    "serenity/fights": serenity_fight,
    "empires/battles": empires_battle,
}


def noun_of(route):
    return route.partition("/")[2].removesuffix("s")

import pytest

from support.calls import call, refusal

SPECIES = [species["name"] for species in call("onedice/catalog/species", {})["species"]]
JOBS = [job["name"] for job in call("onedice/catalog/jobs", {})["jobs"]]
SEVEN_POINTS = {"Chor", "Halu", "Mantid", *(name for name in SPECIES if "Droid" in name)}


def generate(seed, **wanted):
    return call("onedice/characters:generate", {**wanted, "dice": {"seed": str(seed)}})["character"]


def points(character):
    return sum(character.get(ability, 0) for ability in ("strong", "clever", "quick", "psi"))


@pytest.mark.parametrize("species", SPECIES)
def test_every_species_spends_its_points(species):
    for seed in range(3):
        plain = generate(seed, species=species)
        assert (plain["species"], points(plain)) == (species, 7 if species in SEVEN_POINTS else 6)
        assert plain["name"]
        assert max(plain["skills"].values()) <= 2
        psionic = generate(seed, species=species, options={"characters": {"psionics": True, "experts": True}})
        assert points(psionic) == points(plain) + (species in ("Temberain", "Cetacean-Like"))
        assert sum(psionic["skills"].values()) in (sum(plain["skills"].values()) + more for more in (2, 3))


def test_every_job_can_be_rolled_with_its_kit():
    for job in JOBS:
        character = generate(job, job=job, species="Human")
        assert sum(character["skills"].values()) == (7 if job == "Psi-Knight" else 6)
        assert (character["job"], len(character["weapons"]), len(character["gear"])) == (job, 1, 1)
        assert character["weapons"][0]["name"] != "Dagger" or job == "Thief"
        assert character["credits"] >= 100


def test_constraints_are_kept_and_choose_the_species():
    for seed in range(10):
        character = generate(seed, name="Bo", strong=3, quick=2, clever=2, skills={"Pilot": 2, "Medicine": 1})
        assert (character["name"], character["species"]) == ("Bo", "Halu")
        assert character["skills"]["Pilot"] == 2
        assert character["skills"]["Medicine"] >= 1


def test_a_psionic_skill_brings_psi():
    assert all(generate(seed, skills={"Telekinesis": 2})["psi"] >= 1 for seed in range(10))


def test_the_era_limits_what_is_rolled():
    rolled = [generate(seed, options={"characters": {"era": "exploitation"}}) for seed in range(60)]
    assert {each["species"] for each in rolled} == {"Human", "Chor", "Halu", "Ru'sell", "Skriff", "Temberain"}
    assert not any(each.get("psi") for each in rolled)


def test_a_senior_officer_of_the_gamekeepers():
    character = generate(1, seniorCrew=True, npc=True)
    assert character["job"] in JOBS[21:29]
    assert (character["npc"], character["stuntPoints"]) == (True, 0)


@pytest.mark.parametrize(
    ("wanted", "why"),
    [
        ({"species": "Halu", "job": "Psi-Knight"}, "Halu cannot have Psi"),
        ({"strong": 5}, "Strong 5"),
        ({"skills": {"Pilot": 3}}, "Pilot cannot start above 2"),
        ({"skills": {"Pilott": 1}}, 'Did you mean "Pilot"?'),
    ],
)
def test_impossible_constraints_say_why(wanted, why):
    error = refusal("onedice/characters:generate", wanted)
    assert error.reason == "ILLEGAL_BUILD"
    assert why in error.message

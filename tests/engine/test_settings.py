"""Every game's house rules and homebrew, in words."""

import json
import re
from importlib import import_module

import pytest

from starkeeper.api.methods import methods
from starkeeper.core.messages import element_of
from support.calls import call, fields_of, refusal

GAMES = ["onedice", "spacerock", "serenity", "adventure", "empires"]
# What belongs to one copy of a thing in play, and so has no place in a catalogue.
OF_ONE_COPY = {
    "onedice": {
        "weapons": "attachments setByHand",
        "gear": "quantity notes stowed setByHand",
        "npcs": "record externalId secrecy job health stuntPoints level experience credits condition injuries "
        "gamekeeperNotes highGravityNative unspentAbilityPoints unspentSkillPoints effective afflictions setByHand "
        "rewardedLevel experiencePaid ledger debts portrait",
        "ships": "crew.health crew.casualties crew.officers crew.officersDown page weapons.remaining craft.skill",
    },
    "spacerock": {"modules": "id condition setByHand"},
    "serenity": {"weapons": "loaded setByHand", "armour": "setByHand"},
}
CODE = re.compile(r"\b[a-z]+[A-Z]|[A-Z]_[A-Z]|`")


def described(game):
    return call("DescribeOptions", {"system": game})


def paths_of(settings):
    for one in settings:
        yield from [f"{one['field']}.{part['field']}" for part in one["parts"]] or [one["field"]]


def fields_without(paths, message, prefix=""):
    for field in message.fields:
        path = prefix + field.json_name
        if any(one.startswith(f"{path}.") for one in paths):
            yield from fields_without(paths, element_of(field), f"{path}.")
        elif path not in paths:
            yield path


def message_at(game, path=""):
    message = import_module(f"starkeeper.gen.{game}.v1.options_pb").Options.desc()
    for name in filter(None, path.split(".")):
        message = element_of(next(field for field in message.fields if field.json_name == name))
    return message


def value_at(holder, path):
    for name in path.split("."):
        holder = (holder or {}).get(name)
    return holder


def nested(values):
    made = {}
    for path, value in values.items():
        group, _, name = path.rpartition(".")
        if value is not None:
            (made.setdefault(group, {}) if group else made)[name] = value
    return made


@pytest.mark.parametrize("game", GAMES)
def test_every_option_and_every_figure_of_homebrew_has_words(game):
    options = described(game)
    worded = [*paths_of(options["rules"]), *(kind["field"] for kind in options["homebrew"])]
    assert list(fields_without(worded, message_at(game))) == []
    for kind in options["homebrew"]:
        left = fields_without([*paths_of(kind["settings"]), *kind["copied"]], message_at(game, kind["field"]))
        assert set(left) == set(OF_ONE_COPY.get(game, {}).get(kind["catalog"], "").split())


@pytest.mark.parametrize("game", GAMES)
def test_the_words_are_plain_and_every_choice_has_a_catalogue(game):
    options = described(game)
    for settings in [options["rules"], *(kind["settings"] for kind in options["homebrew"])]:
        assert len({one["label"] for one in settings}) == len(settings)
        for one in [*settings, *(part for setting in settings for part in setting["parts"])]:
            words = [one["label"], one["help"], one["unset"], *(choice["label"] for choice in one["choices"])]
            assert CODE.findall(" ".join([*words, *(ruling["text"] for ruling in one["rulings"])])) == [], one["field"]
            assert one["catalog"] in ["", *(kind["catalog"] for kind in options["homebrew"])]


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_has_a_usual_value_and_a_source_for_it(game):
    options = described(game)
    for rule in options["rules"]:
        assert rule["unset"] or value_at(options["usual"], rule["field"]) is not None, rule["field"]
        assert rule["book"] or rule["rulings"], rule["field"]


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_values_change_no_example(game):
    usual = {name: value for name, value in described(game)["usual"].items() if name != "@type"}

    def played(method, request):
        reply = json.dumps(call(method.name, request))
        unruled = json.loads(reply, object_hook=lambda part: {**part, "options": None, "rulings": None})
        return {**unruled, "trace": unruled.get("trace", {}).get("rolls")}

    examples = [
        (method, method.example())
        for method in methods().values()
        if method.system == game and not method.is_pooled and hasattr(method.request_type(), "options")
    ]
    assert examples
    for method, example in examples:
        if "options" not in example:
            assert played(method, {**example, "options": usual}) == played(method, example), method.name


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_of_each_of_the_books_entries_is_sound_homebrew(game):
    for kind in described(game)["homebrew"]:
        entries = call(f"{game}/catalog/{kind['catalog']}", {})[kind["catalog"]]
        paths = [*(one["field"] for one in kind["settings"]), *kind["copied"]]
        copies = [nested({path: value_at(entry, path) for path in paths}) for entry in entries]
        required = [one["field"] for one in kind["settings"] if one["required"]]
        assert copies
        assert [
            (copy["name"], path) for copy in copies for path in required if value_at(copy, path) in (None, "")
        ] == []
        call("options:check", {"options": {"@type": f"{game}.Options", **nested({kind["field"]: copies})}})


def test_a_rule_has_the_books_value_and_its_protos_bounds():
    options = described("onedice")
    rule = next(rule for rule in options["rules"] if rule["label"] == "Ability Points")
    assert (value_at(options["usual"], rule["field"]), rule["book"], rule["min"], rule["max"]) == (6, "p.9", 3, 60)
    assert [kind["label"] for kind in options["homebrew"] if kind["secret"]] == ["Opponents", "Ship models"]


def test_unsound_options_are_refused_by_their_field():
    def refused(weapons):
        return fields_of(
            refusal("options:check", {"options": {"@type": "onedice.Options", "homebrew": {"weapons": weapons}}})
        )

    assert refused([{"name": "Zapper", "damage": 1001}]) == ["homebrew.weapons[0].damage"]
    assert refused([{"name": "Zapper"}, {"name": "zapper"}]) == ["homebrew.weapons[1].name"]
    assert refusal("DescribeOptions", {"system": "chess"}).reason == "UNKNOWN_SYSTEM"

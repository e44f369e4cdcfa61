"""What the protos must say, so that one call path can serve every system, at a table too."""

import re

import pytest
from protobuf import DescEnum, DescFieldValueList, DescFieldValueMap, DescMessage, ScalarType
from protovalidate._gen.buf.validate.validate_pb import FieldRules, ext_field

from starkeeper.api.methods import methods
from starkeeper.core.messages import element_of
from starkeeper.engine.about import rulings
from starkeeper.gen.v1.marks_pb import Effect, ext_actor, ext_derived, ext_gamekeeper_only, ext_secret
from support.calls import call_message

ALL = list(methods().values())
GAMES = [method for method in ALL if method.system]
ADVANCES = [method for method in GAMES if method.path.endswith(":advance")]


def reachable(roots):
    seen, waiting = {}, list(roots)
    while waiting:
        message = waiting.pop()
        if message.type_name not in seen and message.type_name.startswith("starkeeper."):
            seen[message.type_name] = message
            waiting += [kind for field in message.fields if isinstance(kind := element_of(field), DescMessage)]
    return list(seen.values())


def fields(message):
    return {field.name: field for field in message.fields}


def marked(field, mark):
    return field.proto.options is not None and field.proto.options[mark]


def type_name(field):
    return getattr(element_of(field), "type_name", None)


def is_many(field):
    return isinstance(field.value, DescFieldValueList | DescFieldValueMap)


MESSAGES = reachable(side for method in ALL for side in (method.desc.input, method.desc.output))
FIELDS = [field for message in MESSAGES for field in message.fields]
INPUT_FIELDS = [field for message in reachable(method.desc.input for method in ALL) for field in message.fields]


def bounded(kind, rules):
    if isinstance(kind, DescMessage) or kind == ScalarType.BOOL:
        return True
    if rules is None or rules.type is None:
        return False
    rule = rules.type.value
    if isinstance(kind, DescEnum):
        return rule.defined_only
    if kind in (ScalarType.STRING, ScalarType.BYTES):
        return rule.has_field("max_len") or bool(rule.in_)
    return bool(rule.in_) or (rule.less_than is not None and rule.greater_than is not None)


def field_is_bounded(field):
    rules = marked(field, ext_field) or FieldRules()
    if not is_many(field):
        return bounded(element_of(field), rules)
    if rules.type is None:
        return False
    rule = rules.type.value
    if isinstance(field.value, DescFieldValueList):
        return rule.has_field("max_items") and bounded(field.value.element, rule.items)
    return (
        rule.has_field("max_pairs") and bounded(field.value.key, rule.keys) and bounded(field.value.value, rule.values)
    )


def test_every_input_has_a_bound():
    assert [str(field) for field in INPUT_FIELDS if not field_is_bounded(field)] == []


def test_choices_are_validated_and_not_oneofs():
    # JSON that names two members of a real oneof would lose one in silence.
    assert [message.type_name for message in MESSAGES if message.oneofs] == []


def test_a_removed_secret_never_reads_as_zero():
    secrets = [field for field in FIELDS if marked(field, ext_secret) or marked(field, ext_derived)]
    scalars = [field for field in secrets if not is_many(field) and not isinstance(element_of(field), DescMessage)]
    assert scalars
    assert [str(field) for field in scalars if not field.proto.proto3_optional] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [("record", "Record"), ("secrecy", "Secrecy"), ("dice", "Dice"), ("trace", "Trace"), ("page", "Page")],
)
def test_a_shared_message_always_has_the_same_field_name(name, kind):
    holders = [field for field in FIELDS if type_name(field) == f"starkeeper.v1.{kind}" and not is_many(field)]
    assert {field.name for field in holders} == {name}


def test_field_15_of_a_rules_calls_reply_is_its_trace_and_nothing_else():
    # A table reads a stored reply as a `TraceOfReply`.
    replies = [method.desc.output for method in ALL if method.takes_table]
    numbered = {(field.name, field.number) for reply in replies for field in reply.fields}
    assert {(name, number) for name, number in numbered if name == "trace" or number == 15} == {("trace", 15)}


def test_only_the_gamekeeper_sets_options_secrecy_and_automatic_play():
    requests = [
        field for method in GAMES for field in method.desc.input.fields if field.name in ("options", "auto_play")
    ]
    secrecies = [field for field in INPUT_FIELDS if field.name == "secrecy"]
    assert [str(field) for field in requests + secrecies if not marked(field, ext_gamekeeper_only)] == []


def test_a_record_carries_the_callers_id_and_can_be_hidden():
    records = [message for message in MESSAGES if "record" in fields(message) and "/v1/" in message.file.name[11:]]
    assert records
    assert [message.type_name for message in records if not {"external_id", "secrecy"} <= fields(message).keys()] == []


def test_an_actor_is_an_id_or_holds_a_record():
    def can_act(kind):
        if not isinstance(kind, DescMessage):
            return kind == ScalarType.STRING
        held = [child for field in kind.fields if isinstance(child := element_of(field), DescMessage)]
        return any("record" in fields(message) for message in [kind, *held])

    assert [str(field) for field in FIELDS if marked(field, ext_actor) and not can_act(element_of(field))] == []


@pytest.mark.parametrize("method", ALL, ids=repr)
def test_every_rpc_is_bound_and_says_what_it_does(method):
    assert callable(method.function)
    assert method.marks.effect
    assert method.gives_trace or not method.takes_dice
    assert method.marks.pooled or not method.path.endswith((":print", ":render"))


@pytest.mark.parametrize("method", GAMES, ids=repr)
def test_every_game_call_follows_the_conventions(method):
    request = fields(method.desc.input)
    if method.verb == "GET":
        assert re.fullmatch(rf"/v1/{method.system}/catalog/[a-zA-Z]+", method.path)
    else:
        assert re.fullmatch(rf"/v1/{method.system}/[a-z][a-zA-Z]+:[a-z][a-zA-Z]+", method.path)
        assert type_name(request["table"]) == "starkeeper.v1.AtTable"
        assert type_name(request["options"]) == f"starkeeper.{method.system}.v1.Options"
    if method.marks.effect != Effect.READS:
        assert any("record" in fields(message) for message in reachable([method.desc.output]))


@pytest.mark.parametrize("method", GAMES, ids=repr)
def test_every_game_call_has_an_example_that_replays(method):
    example = method.example()
    assert example is not None
    assert call_message(method.name, example) == call_message(method.name, example)


def test_play_has_one_shape_in_every_system():
    for advance in ADVANCES:
        start = next(method for method in GAMES if method.path == advance.path.replace(":advance", ":start"))
        key = advance.path.rpartition("/")[2].removesuffix("s:advance")
        request, reply = fields(advance.desc.input), fields(advance.desc.output)
        action, legal = element_of(request["actions"]), element_of(reply["legal_actions"])
        assert {key, "turn", "legal_actions", "trace"} <= reply.keys() & fields(start.desc.output).keys()
        assert {"record", "step"} <= fields(element_of(request[key])).keys()
        assert type_name(request["auto_play"]) == "starkeeper.v1.AutoPlay"
        assert type_name(reply["turn"]) == "starkeeper.v1.Turn"
        assert fields(legal).keys() == {"actor", "label", "targets", "action", "secret"}
        assert {"kind", "round", "actor", "target", "success", "secret"} <= fields(element_of(reply["events"])).keys()
        assert element_of(fields(legal)["action"]) is action
        assert marked(fields(action)["actor"], ext_actor)
        assert "target" in fields(action)
        assert (start.marks.effect, advance.marks.effect) == (Effect.CREATES, Effect.WRITES)


@pytest.mark.parametrize("system", sorted({method.system for method in GAMES}))
def test_rulings_have_their_own_ids_and_name_real_options(system):
    options = next(message for message in MESSAGES if message.type_name == f"starkeeper.{system}.v1.Options")
    names = {field.json_name for message in reachable([options]) for field in message.fields}
    listed = rulings(system)
    assert len({ruling.id for ruling in listed}) == len(listed) > 0
    assert [ruling.id for ruling in listed if not ruling.text or not ruling.basis] == []
    assert {ruling.option.rpartition(".")[2] for ruling in listed if ruling.option} <= names
    scalars = [
        field for field in options.fields if not is_many(field) and not isinstance(element_of(field), DescMessage)
    ]
    assert [field.name for field in scalars if not field.proto.proto3_optional] == []

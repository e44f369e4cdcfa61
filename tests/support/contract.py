"""The contract that every fight, battle and challenge keeps, checked by playing random legal actions through JSON."""

import os
import random

from support.calls import call, refusal


def play_out(noun, start, seed, invariants, *, patience=150):
    """Play `noun` (such as `onedice/fights`) from a start request to its end, and return every reply.

    `invariants(before, after)` gets each pair of states. After `patience` random actions the policy finishes.
    """
    key = noun.rpartition("/")[2].removesuffix("s")
    advance, chooser, dice = f"{noun}:advance", random.Random(seed), {"seed": str(seed)}
    replies = [call(f"{noun}:start", {**start, "dice": dice})]
    while not (last := replies[-1])["turn"]["over"]:
        assert last["turn"]["summary"]
        assert last["turn"]["actors"], "play that is not over waits for someone"
        assert last["legalActions"], "play that is not over has a legal action"
        request = {key: last[key], "dice": dice}
        if len(replies) > patience:
            request["autoPlay"] = "AUTO_PLAY_TO_END"
        elif chooser.random() < 0.1:
            request["autoPlay"] = chooser.choice(["AUTO_PLAY_ACTION", "AUTO_PLAY_ROUND"])
        else:
            request["actions"] = [_pick(last["legalActions"], chooser)]
        reply = call(advance, request)
        assert reply["turn"]["over"] or len(replies) <= patience, "automatic play reaches the end"
        assert reply[key]["step"] == last[key]["step"] + 1
        assert reply["turn"]["round"] >= last["turn"]["round"]
        assert reply["trace"]["lines"], "every advance is explained"
        if chooser.random() < 0.2:
            _assert_replays(advance, request, reply)
        invariants(last[key], reply[key])
        replies.append(reply)
    assert last["turn"]["summary"]
    assert last["turn"]["actors"] == last["legalActions"] == []
    assert call(advance, {key: last[key]})["turn"] == last["turn"], "how it ended can be asked again"
    assert refusal(advance, {key: last[key], "autoPlay": "AUTO_PLAY_ACTION"}).reason == "ALREADY_OVER"
    return replies


def _pick(legal_actions, chooser):
    for legal in legal_actions:
        assert legal["label"]
        assert legal["actor"] == legal["action"]["actor"]
        assert not legal["targets"] or legal["action"]["target"] in legal["targets"]
    legal = chooser.choice(legal_actions)
    return {**legal["action"], "target": chooser.choice(legal["targets"])} if legal["targets"] else legal["action"]


def _assert_replays(route, request, reply):
    assert call(route, request) == reply, "a seed replays"
    if len(rolls := reply["trace"]["rolls"]) <= 10_000:
        by_hand = call(route, {**request, "dice": {"faces": [roll["face"] for roll in rolls]}})
        assert {**by_hand, "trace": None} == {**reply, "trace": None}, "the same faces give the same result"


def assert_playthrough(path, replies):
    """Hold the lines of some replies to a committed, readable file. `UPDATE_PLAYTHROUGHS=1` writes it anew."""
    text = (
        "\n\n".join("\n".join([*reply["trace"]["lines"], f"> {reply['turn']['summary']}"]) for reply in replies) + "\n"
    )
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")

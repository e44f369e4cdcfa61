"""The lines of each section of a recap. `most` is how many things a list may name before it counts the rest."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from starkeeper.club.recap.chronicle import Chronicle, Companion, PlayedScene
from starkeeper.core.wording import counted, listing
from starkeeper.engine.recaps import Change
from starkeeper.engine.views.endings import toll
from starkeeper.gen.v1.view_pb import Piece

_LONGEST_NAME = 48
_LONGEST_ITEM = 80
_MOST_IN_A_LONG_LIST = 4
_LONGEST_AIM = 120
_LONGEST_OUTCOME = 160
_NUMBER = re.compile(r" [0-9]{1,3}$")


def short(text: str, longest: int = _LONGEST_NAME) -> str:
    """Put a user's text on one line, and cut it short if it is too long."""
    text = " ".join(text.split())
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0]
    return f"{whole_words.rstrip(',;') if 2 * len(whole_words) > longest else text[: longest - 1].rstrip()}…"


def _few(items: Sequence[str], most: int) -> str:
    shown = items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"]
    return listing(shown)


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def _in_a_sentence(label: str) -> str:
    """`Badly hurt` loses its capital, and `C-Beam damaged` keeps its own."""
    return label.lower() if label[1:].islower() else label


def places(night: Chronicle, most: int) -> Iterator[str]:
    by_route = defaultdict(list)
    for name, journey in night.journeys:
        by_route[tuple(place for _, place in journey)].append(short(name))
    for route, names in sorted(by_route.items(), key=lambda pair: -len(pair[0]))[:most]:
        yield _sentence(f"{_few(names, most)} {_journey(route, most)}")
    match night.dates:
        case ["", end]:
            yield f"It was {end} by the end."
        case [start, end]:
            yield f"It was {end}." if start == end else f"The date went from {start} to {end}."


def _journey(route: Sequence[str], most: int) -> str:
    """Name each place once, however often it was visited."""
    start = route[0]
    end = route[-1]
    stops = _few([short(place) for place in dict.fromkeys(route) if place not in (start, end)], 2 * most)
    if start != end:
        return f"went from {short(start)} to {short(end)}{stops and f', by way of {stops}'}"
    return f"went from {short(start)} to {stops}, and back" if stops else f"lay at {short(start)}"


def _roll_call(pieces: Iterable[tuple[str, str]]) -> list[str]:
    """Word a list of names, each with a remark or none.

    `Guard 1` and `Guard 2` with the same remark become `Guard ×2`.
    """
    crowds = defaultdict(list)
    for name, remark in pieces:
        crowds[_NUMBER.sub("", name), remark].append(name)
    return [
        (f"{short(stem)} ×{len(names)}" if names[1:] else short(names[0])) + (f" ({short(remark)})" if remark else "")
        for (stem, remark), names in crowds.items()
    ]


def people(night: Chronicle, most: int) -> Iterator[str]:
    met = dict(night.others)
    for scene in night.scenes:
        for piece in scene.view.pieces:
            if piece.id in scene.cast - scene.party and not piece.hidden and piece.record_id not in night.named:
                met[piece.record_id or piece.name] = piece
    if met:
        yield _sentence(_few(_roll_call((piece.name, _what_it_is(piece)) for piece in met.values()), 2 * most))


def _what_it_is(piece: Piece) -> str:
    return "" if piece.subtitle.lower() in piece.name.lower() else piece.subtitle


def scenes(night: Chronicle, most: int) -> Iterator[str]:
    """Tell each scene.

    If there are too many, keep those where one of the party fell, then the unfinished, then the latest.
    """
    chosen = sorted(night.scenes, key=_weight)[-(most + 2) :]
    for scene in sorted(chosen, key=lambda scene: scene.first_event):
        yield _scene_line(night, scene, most)
    if rest := len(night.scenes) - len(chosen):
        yield f"And {counted(rest, 'other scene')}."


def _weight(scene: PlayedScene) -> tuple[bool, bool, int]:
    cost_the_party = any(piece.down for piece in scene.view.pieces if piece.id in scene.party)
    return cost_the_party, not (scene.view.turn and scene.view.turn.over), scene.last_event


def _place_at(night: Chronicle, event: int) -> str:
    """Return where the party was after an event, which is wherever one of its ships last arrived."""
    visits = (visit for _, journey in night.journeys for visit in journey if visit[0] <= event)
    return max(visits, default=(0, ""))[1]


def _scene_title(night: Chronicle, scene: PlayedScene) -> str:
    title = scene.view.title
    place = _place_at(night, scene.first_event)
    return short(title) if place in title else f"{short(title)}, at {short(place)}"


def chapter_of(night: Chronicle, event: int) -> str:
    """Return the heading that an event comes under in a report: its scene, or else its place, or nothing."""
    for scene in reversed(night.scenes):
        if scene.first_event <= event <= scene.last_event:
            return _scene_title(night, scene)
    place = _place_at(night, event)
    return place and f"At {short(place)}"


def _scene_line(night: Chronicle, scene: PlayedScene, most: int) -> str:
    def name(piece: Piece) -> str:
        """Return a piece's latest name, because a stranger may have been named later in the night."""
        return night.others[piece.record_id].name if piece.record_id in night.named else piece.name

    cast = [piece for piece in scene.view.pieces if piece.id in scene.cast]
    cast.sort(key=lambda piece: (piece.id not in scene.party, not piece.record_id))
    sides = defaultdict(list)
    for piece in cast:
        sides[piece.side].append((name(piece), ""))
    teams = [_few(_roll_call(side), most) for side in sides.values()][: most + 1]
    who = f" ({' against '.join(teams)})" if teams else ""
    turn = scene.view.turn
    assert turn is not None
    result = turn.summary.removesuffix(toll(scene.view.pieces))  # The recap lists the fallen itself.
    ending = _sentence(short(result, 200)) if turn.over else _unfinished(turn.round)
    fallen = _roll_call((name(piece), scene.fates.get(piece.id) or _how_it_fell(piece)) for piece in cast if piece.down)
    losses = f" Down or gone: {_sentence(_few(fallen, most + 1))}" if fallen else ""
    return f"{_scene_title(night, scene)}{who}. {ending}{losses}"


def _unfinished(round: int) -> str:
    return f"Unfinished, in round {round}." if round else "Unfinished."


def _how_it_fell(piece: Piece) -> str:
    how = _in_a_sentence(piece.conditions[0].label) if piece.conditions else ""
    return "" if how == "down" else how


def checks(night: Chronicle, room: int) -> Iterator[str]:
    """Tell each check. If there are too many, keep the latest."""
    if earlier := len(night.checks[:-room]):
        yield f"{counted(earlier, 'earlier check')} {'is' if earlier == 1 else 'are'} in the night's report."
    for aim, outcome in night.checks[-room:]:
        yield f"{_sentence(short(aim, _LONGEST_AIM))} {_ending_of(outcome)}".strip()


def _ending_of(outcome: str) -> str:
    """Shorten a check's outcome. The result comes at its end, so a long one loses its middle."""
    outcome = " ".join(outcome.split())
    if len(outcome) <= _LONGEST_OUTCOME:
        return outcome
    half = _LONGEST_OUTCOME // 2
    return f"{outcome[:half].rpartition(' ')[0]} … {outcome[-half:].partition(' ')[2]}"


def standings(night: Chronicle, most: int) -> Iterator[str]:
    for name, clauses in night.standings[:most]:
        yield _sentence(f"{short(name)} {listing(clauses)}")
    if rest := night.standings[most:]:
        yield f"And {counted(len(rest), 'other ship')}."


def gains(night: Chronicle, most: int) -> Iterator[str]:
    """Tell what the party gained and lost, the fallen first and then the reader's own.

    Those with the same news share a line.
    """
    party = sorted(night.party, key=lambda one: (not one.last.down, not one.is_readers))
    to_whom: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for place, companion in enumerate(party):
        for change in _changes(companion):
            items = [short(item, _LONGEST_ITEM) for item in change.items]
            listed = _few(items, min(most, _MOST_IN_A_LONG_LIST) if change.stands_alone else most)
            clause = f"{short(change.words, _LONGEST_ITEM)} {listed}".strip()
            to_whom[clause, change.stands_alone].append(place)
    lines = defaultdict(list)
    for (clause, stands_alone), theirs in to_whom.items():
        lines[tuple(theirs), clause if stands_alone else ""].append(clause)
    room = 2 * most + 4
    for (sharers, alone), clauses in list(lines.items())[:room]:
        names = _few([short(party[place].last.name) for place in sharers], 2 * most)
        what = "; ".join(clauses)
        each = " (each)" if sharers[1:] and any(map(str.isdigit, what)) else ""
        yield _sentence(f"{names}{each}{'' if alone else ':'} {what}")
    if untold := {place for sharers, _ in list(lines)[room:] for place in sharers}:
        yield _sentence(f"More changed for {_few([short(party[place].last.name) for place in sorted(untold)], most)}")


def _changes(companion: Companion) -> Iterator[Change]:
    first = companion.first
    last = companion.last
    if companion.joined:
        yield Change("joined the party")
    yield from _conditions(companion)
    if companion.copies:
        yield from companion.recap.changes(companion.copies)
    if first.bars and last.bars and not last.down:
        before = first.bars[0]
        after = last.bars[0]
        if before.key == after.key and before.value != after.value:
            way = "up" if after.value > before.value else "down"
            yield Change(f"{after.label} {way} to {after.value:,} of {after.max:,}")
    if first.name != last.name:
        yield Change("formerly", (first.name,))
    if companion.left:
        yield Change("left the party")


def _conditions(companion: Companion) -> Iterator[Change]:
    was, now = (
        {one.key: _in_a_sentence(one.label) for one in piece.conditions if one.key not in companion.recap.passing}
        for piece in (companion.first, companion.last)
    )
    if "dead" in now.keys() - was:
        yield Change("died")
    elif begun := tuple(label for key, label in now.items() if was.get(key) != label):
        yield Change("now", begun)
    if not companion.last.down and (ended := tuple(label for key, label in was.items() if key not in now)):
        yield Change("no longer", ended)


def own_sheets(night: Chronicle, most: int) -> Iterator[str]:
    changed = [(one, _sheet_changes(one)) for one in night.party if one.is_readers and one.copies and not one.left]
    for companion, changes in [pair for pair in changed if pair[1]][: most + 1]:
        shown = changes[: 2 * most + 2]
        rest = changes[2 * most + 2 :]
        more = [f"and {counted(len(rest), 'more change')}"] if rest else []
        yield _sentence(f"{short(companion.last.name)}: {'; '.join(shown + more)}")


def _sheet_changes(companion: Companion) -> list[str]:
    before, after = (_figures(piece, companion.recap.facts) for piece in (companion.first, companion.last))
    changed = {label: text for label, text in after.items() if text != before.get(label)}
    return [f"{short(label)} {_from_to(before.get(label), text)}" for label, text in changed.items()]


def _from_to(before: str | None, after: str) -> str:
    """Return `9 → 4 of 9` for `9 of 9` and `4 of 9`."""
    if before is None:
        return f"now {after}"
    return f"{before.removesuffix(''.join(after.partition(' of ')[1:]))} → {after}"


def _figures(piece: Piece, watched: Collection[str]) -> dict[str, str]:
    """Return a sheet's bars and watched facts, by label. A fact's explanation, after its semicolon, is left out."""
    figures = {bar.label: f"{bar.value:,} of {bar.max:,}" for bar in piece.bars}
    for section in piece.facts:
        for fact in section.facts:
            if section.title in watched or fact.label in watched:
                figures.setdefault(fact.label, short(fact.text.partition(";")[0], _LONGEST_ITEM))
    return figures

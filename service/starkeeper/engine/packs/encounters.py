"""A prepared encounter's pages in the run-book: how it opens, how it is likely to end, and whom the party meets."""

from collections.abc import Iterator
from typing import Any

from starkeeper.core.collation import sort_key
from starkeeper.core.wording import counted
from starkeeper.engine.packs.pack import Pack, Prepared, identity, name_of
from starkeeper.engine.packs.stat_blocks import initiatives_of, names_of, stat_blocks
from starkeeper.engine.tally import percent
from starkeeper.engine.views.things import brief_view, open_thing
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.board_pb import Board
from starkeeper.gen.v1.forecast_pb import CombatantForecast, Estimate, Forecast
from starkeeper.gen.v1.view_pb import Scene
from starkeeper.secrecy.concealment import held_by
from starkeeper.secrecy.views import walk
from starkeeper_pdf import blocks as b
from starkeeper_pdf.letters import paragraphs
from starkeeper_pdf.report import Section

_FEWEST_TELLING_RUNS = 20


def encounter_title(prepared: Prepared) -> str:
    return prepared.encounter.name.strip() or "An encounter"


def _participants(scene: Any) -> Iterator[tuple[Any, Any]]:
    return ((part, thing) for part in walk(scene) for thing in held_by(part))


def _as_viewed(scene: Any, options: Any) -> Scene:
    view = brief_view(open_thing(scene, options), Viewpoint(None))
    return (view and view.scene) or Scene()


def name_the_unnamed(scene: Any, options: Any) -> None:
    """Name each unnamed participant as the scene's board does, such as `Ally 2`."""
    if unnamed := [(participant, thing) for participant, thing in _participants(scene) if not thing.name]:
        names = {piece.id: piece.name for piece in _as_viewed(scene, options).pieces}
        for participant, thing in unnamed:
            thing.name = names.get(participant.id, "")


def foes_in(pack: Pack, prepared: Prepared) -> list[Any]:
    """Return everyone in it but the party."""
    party = {identity(thing) for thing in pack.party.values()}
    things = [] if prepared.scene is None else [thing for _, thing in _participants(prepared.scene)]
    return sorted((one for one in things if identity(one) not in party), key=lambda one: sort_key(name_of(one)))


def encounter_section(pack: Pack, prepared: Prepared, number: int) -> Section:
    kind = prepared.encounter.scene_kind.rpartition(".")[2]
    subtitle = f"Encounter {number} of {len(pack.encounters)} · {kind}"
    blocks: list[b.Block] = [*paragraphs(prepared.encounter.notes)]
    if prepared.scene is None:
        blocks += [b.Heading("This cannot be started"), b.Paragraph(prepared.problem)]
    else:
        blocks += [b.Heading("How it opens"), b.KeyValues(_opening(pack, prepared))]
        if aid := pack.aids.get(number):
            blocks.append(b.References([b.Reference(f"{aid.title}, to put on the table", f"aid {number}", bold=True)]))
        if prepared.forecast or prepared.problem:
            blocks += [b.Heading("Forecast"), *_forecast(prepared)]
        if foes := foes_in(pack, prepared):
            blocks += [b.Heading("Who else is there" if kind == "Challenge" else "Foes"), *stat_blocks(pack, foes)]
    return Section(encounter_title(prepared), blocks, subtitle, one_page=True)


def _opening(pack: Pack, prepared: Prepared) -> list[tuple[str, str]]:
    scene = _as_viewed(prepared.scene, pack.options)
    side_of = {piece.id: piece.side for piece in scene.pieces}
    sides: dict[str, list[Any]] = {}
    for participant, thing in sorted(_participants(prepared.scene), key=lambda found: sort_key(name_of(found[1]))):
        sides.setdefault(side_of.get(participant.id) or "Present", []).append(thing)
    facts = [(side[0].upper() + side[1:], names_of(sides[side])) for side in sorted(sides, key=sort_key)]
    facts += pack.game.opening(prepared.start, prepared.scene)
    if not prepared.encounter.scene_kind.endswith("Challenge"):
        facts.append(("Initiative", initiatives_of(foes_in(pack, prepared), pack.options)))
    facts += _surroundings(scene.board or Board())
    facts.append(("To win", scene.goal))
    return [(label, text) for label, text in facts if text]


def _surroundings(board: Board) -> Iterator[tuple[str, str]]:
    for part in board.facts:
        if not part.reference:
            yield part.title, " ".join(f"{fact.label}: {fact.text.rstrip('.')}." for fact in part.facts)


def _chance(label: str, estimate: Estimate | None) -> b.Figure:
    assert estimate is not None
    return b.Figure(label, percent(estimate.chance), f"{percent(estimate.low)} to {percent(estimate.high)}")


def _forecast(prepared: Prepared) -> list[b.Block]:
    forecast = prepared.forecast
    if forecast is None:
        return [b.Paragraph(prepared.problem, lead="There is none.")]
    if forecast.runs < _FEWEST_TELLING_RUNS:
        reason = f"It is so large that a pack could play it out only {counted(forecast.runs, 'time')}."
        return [b.Paragraph(f"{reason} Forecast it by itself.", lead="There is none.")]
    assert forecast.rounds is not None
    assert forecast.trace is not None
    figures = [_chance(f"Win for {side.side}", side.win) for side in forecast.sides]
    undecided = {"No winner": forecast.no_winner, "Stalemate": forecast.stalemate}
    figures += [_chance(label, share) for label, share in undecided.items() if share and share.chance]
    longest = f"nine in ten end within {forecast.rounds.ninetieth_percentile}"
    figures.append(b.Figure("Rounds, usually", str(forecast.rounds.median), longest))
    method = (
        f"Played out {counted(forecast.runs, 'time')} on the seed “{forecast.trace.seed}”, with everyone on "
        "automatic play. The ranges are 95% confidence intervals."
    )
    return [b.Figures(figures), _fates(forecast, prepared), b.Paragraph(method, "small")]


def _fates(forecast: Forecast, prepared: Prepared) -> b.Block:
    worst = "Destroyed" if prepared.encounter.scene_kind.endswith("Battle") else "Dead or dying"
    everyone = sorted(forecast.combatants, key=lambda who: sort_key(who.name))

    def table(side: str) -> list[b.Block]:
        columns = [b.Column(side[:1].upper() + side[1:]), b.Column("Falls", "right"), b.Column(worst, "right")]
        return [b.Table(columns, [_fate(who) for who in everyone if who.side == side])]

    tables = [table(side.side) for side in forecast.sides]
    return b.Columns([[block for one in tables[start::2] for block in one] for start in (0, 1)])


def _fate(who: CombatantForecast) -> list[str]:
    return [who.name or who.id, *(percent((share or Estimate()).chance) for share in (who.fall, who.death))]

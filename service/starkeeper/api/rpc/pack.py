from collections.abc import Sequence

from starkeeper.api.given import game_for, given_things
from starkeeper.api.pack_encounters import try_out
from starkeeper.api.pack_pieces import PackPieces
from starkeeper.club.kinds import kind_of
from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.printing import document, page_setup
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.ids import record_id
from starkeeper.engine.packs.assembly import assemble
from starkeeper.engine.packs.handouts import Handouts, handout_parts
from starkeeper.engine.packs.pack import Pack
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.pack_service_pb import PackEdition, PackPart, PrintHandoutsRequest, PrintPackRequest
from starkeeper.systems import SYSTEMS
from starkeeper_pdf.binder import Chapter, bind


def print_pack(request: PrintPackRequest) -> Document:
    if not request.values:
        message = "Give characters, ships, maps, notes or encounters to print, or a table that has some."
        raise invalid("INVALID_FIELD", message, "values")
    pack, encounters = _pack_of(request, request.edition or PackEdition.PLAYER)
    pack.title = request.title.strip() or "Game pack"
    pack.left_out = request.leave_out
    pack.stations_only = _paths_of_ships(pack, request.stations_only)
    pack.cut_outs = PackPieces(pack)
    if pack.edition != PackEdition.PLAYER:
        forecasts = PackPart.FORECASTS not in request.leave_out
        pack.encounters = try_out(encounters, pack.records, pack.options, forecasts=forecasts)
    return assemble(pack)


def print_handouts(request: PrintHandoutsRequest) -> Document:
    pack, _ = _pack_of(request, PackEdition.PLAYER)
    handouts = Handouts(pack)
    chosen = handouts.named(request.handouts) if request.handouts else handouts.notes()
    if not chosen:
        raise invalid("INVALID_FIELD", "Give a note to print, or a map and the places on it as handouts.", "handouts")
    parts = handout_parts(pack, handouts.printable(chosen, with_hidden=request.with_hidden))
    if not parts:
        raise not_allowed("CONCEALED", "Players do not know of this yet. Reveal it, or give withHidden.", "handouts")
    title = parts[0].title if len(parts) == 1 else "Handouts"
    chapters = [Chapter(part.title, [part]) for part in parts]
    printed = bind(title, chapters, None, pack.loose_page, one_sided=pack.one_sided or len(parts) == 1, numbered=False)
    is_secret = any(part.label.is_secret for part in parts)
    pdf = document(printed, title, ending="gamekeeper" if is_secret else "")
    pdf.warnings += pack.warnings
    return pdf


def _paths_of_ships(pack: Pack, record_ids: Sequence[str]) -> list[str]:
    paths = {record_id(thing): path for path, thing in pack.things.items() if thing.desc().name == "Ship"}
    for place, wanted in enumerate(record_ids):
        if wanted not in paths:
            message = f"No ship among the values has the record id {quoted(wanted)}."
            raise invalid("UNKNOWN_ID", message, f"stationsOnly[{place}]")
    return [paths[wanted] for wanted in dict.fromkeys(record_ids)]


def _pack_of(request: PrintPackRequest | PrintHandoutsRequest, edition: PackEdition) -> tuple[Pack, list[Encounter]]:
    values, options = given_things(request)
    system = game_for(request, values)
    if system and system not in SYSTEMS:
        message = f"An encounter's sceneKind starts with its system: {listing(SYSTEMS, 'or')}."
        raise invalid("INVALID_FIELD", message, "values")
    things = {f"values[{place}]": value for place, value in enumerate(values) if not isinstance(value, Encounter)}
    pack = Pack("", system, options, page_setup(request.page), edition, things)
    pack.handouts = request.handouts
    pack.one_sided = request.one_sided
    pack.running_order = [value for value in values if isinstance(value, Note | Encounter)]
    for path, thing in things.items():
        if isinstance(request, PrintPackRequest) and not pack.has_a_place_for(path):
            message = f"A pack has no place for a {kind_of(thing.desc())}. Leave it out, and print it by itself."
            raise invalid("INVALID_FIELD", message, path)
    return pack, [value for value in values if isinstance(value, Encounter)]

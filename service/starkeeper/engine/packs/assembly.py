"""Puts a pack's chapters in order, and binds them."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from starkeeper.core.collation import sort_key
from starkeeper.core.errors import not_allowed
from starkeeper.core.printing import document
from starkeeper.engine.about import about
from starkeeper.engine.packs.bundles import Bundles
from starkeeper.engine.packs.encounters import encounter_title, foes_in
from starkeeper.engine.packs.handouts import Handout, Handouts, handout_parts
from starkeeper.engine.packs.pack import KEPT_BACK, OPEN, SECRET, Pack, identity, name_of, printing, report_part
from starkeeper.engine.packs.run_book import run_book
from starkeeper.engine.prints import Place
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.pack_service_pb import PackEdition, PackPart
from starkeeper.secrecy.views import player_view
from starkeeper_pdf.binder import Chapter, Front, Label, Part, bind
from starkeeper_pdf.cover import Cover
from starkeeper_pdf.models import PageSetup

_EDITIONS = {
    PackEdition.PLAYER: "Players' pack",
    PackEdition.GAMEKEEPER: "Gamekeeper's run-book",
    PackEdition.KIT: "Gamekeeper's kit",
}
_PARTLY_FOLDED = (
    "Only a run-book is folded, so that nobody's pages share paper with another's. "
    "Print the full-size pages by themselves, turning on the long edge."
)


def assemble(pack: Pack) -> Document:
    handouts = Handouts(pack)
    chosen = [] if pack.edition == PackEdition.GAMEKEEPER else _chosen_handouts(pack, handouts)
    chapters = []
    names = [person.name for person in pack.game.people(list(pack.party.values()))]
    if pack.edition != PackEdition.PLAYER:
        parts = [
            *run_book(pack, handouts, chosen),
            *_maps(pack, handouts, SECRET),
            *rules_parts(pack, SECRET, pack.page),
        ]
        chapters.append(Chapter("Run-book", parts))
    if pack.edition != PackEdition.GAMEKEEPER:
        bundles = Bundles(pack)
        people = bundles.chapters()
        chapters += people
        names = [chapter.title for chapter in people]
        pieces = list(_pieces(pack, bundles))
        chapters.append(Chapter("Ships and vehicles", [*bundles.ships(), *([] if pieces else bundles.spare_deck())]))
        chapters.append(Chapter("Handouts", handout_parts(pack, chosen)))
        shared = [*_maps(pack, handouts, OPEN), *rules_parts(pack, OPEN, pack.loose_page), *pieces]
        chapters.append(Chapter("For the table", [structs.replace(part, alone=True) for part in shared]))
    if pack.edition != PackEdition.PLAYER:
        chapters.append(Chapter("For the encounters", list(_for_the_encounters(pack))))
    return bound(pack, chapters, sorted(names, key=sort_key))


def bound(pack: Pack, chapters: Sequence[Chapter], names: Sequence[str] = ()) -> Document:
    """Bind chapters into a PDF. If any page is secret, the cover, title and file name say it is the Gamekeeper's."""
    chapters = [chapter for chapter in chapters if chapter.parts]
    if not chapters:
        advice = "Reveal some of it, or print the Gamekeeper's edition."
        raise not_allowed("CONCEALED", " ".join(["Players may see none of this.", advice, *pack.warnings]), "edition")
    parts = [part for chapter in chapters for part in chapter.parts]
    is_secret = any(part.label.is_secret for part in parts)
    front = None
    if PackPart.COVER not in pack.left_out:
        page = pack.page if _is_folded(parts[0], pack) else pack.loose_page
        front = Front(_cover(pack, names, is_secret=is_secret), SECRET if is_secret else OPEN, page)
    title = f"{pack.title} (Gamekeeper's edition)" if is_secret else pack.title
    printed = bind(title, chapters, front, pack.page, one_sided=pack.one_sided)
    pdf = document(printed, pack.title, ending="gamekeeper" if is_secret else "")
    pdf.warnings += pack.warnings
    # A page with a blank back comes out right whichever edge the printer turns it on, so it needs no warning.
    if pack.page.booklet and not all(part.cut_out or _is_folded(part, pack) for part in parts):
        pdf.warnings.append(_PARTLY_FOLDED)
    return pdf


def _is_folded(part: Part, pack: Pack) -> bool:
    first = part.pages[0]
    return pack.page.booklet and max(first.width, first.height) < max(pack.loose_page.size())


def _cover(pack: Pack, names: Sequence[str], *, is_secret: bool) -> Cover:
    sides = "one side" if pack.one_sided else "both sides, turning on the long edge"
    advice = "" if pack.page.booklet else f"Print at actual size, on {sides}. "
    advice += "The top of each page says whose it is."
    game = about(pack.system).name if pack.system else "Starkeeper"
    edition = _EDITIONS[pack.edition if is_secret else PackEdition.PLAYER]
    return Cover(pack.title, game, edition, names, advice, pack.notice)


def _chosen_handouts(pack: Pack, handouts: Handouts) -> list[Handout]:
    if PackPart.HANDOUTS in pack.left_out:
        return []
    chosen = handouts.named(pack.handouts) if pack.handouts else handouts.usual()
    return handouts.printable(chosen, with_hidden=pack.is_kit)


def _maps(pack: Pack, handouts: Handouts, label: Label) -> Iterator[Part]:
    if pack.game.maps is None or PackPart.MAP in pack.left_out:
        return
    page = pack.page if label.is_secret else pack.loose_page
    notes = [note for note in pack.notes if label.is_secret or handouts.is_open(note)]
    ships = list(pack.cast.values() if label.is_secret else filter(None, map(player_view, pack.party.values())))
    for path, star_map in pack.maps.items():
        on_this_map = (note for note in notes if pack.records.get(note.about) is star_map)
        noted: list[Place] = list(filter(None, map(handouts.place_of, on_this_map)))
        with printing(star_map, path):
            atlas = pack.game.maps.atlas(star_map, ships, noted, label.is_secret, page)
        if atlas is None:
            pack.warnings.append("A map that players do not know of is not in their pages. Reveal it to give them one.")
        else:
            part = report_part(f"Map: {atlas.title}", atlas, label, page)
            yield structs.replace(part, listed=0 if len(atlas.sections) > 1 else None)


def rules_parts(pack: Pack, label: Label, page: PageSetup) -> Iterator[Part]:
    rules = (label.is_secret and pack.game.run_book_rules) or pack.game.rules
    if rules and PackPart.RULES not in pack.left_out:
        report = rules(pack.options, page)
        yield report_part(report.sections[0].title, report, label, page)


def _pieces(pack: Pack, bundles: Bundles) -> Iterator[Part]:
    if pack.is_kit and pack.cut_outs and PackPart.PIECES not in pack.left_out:
        dealt = [one.value for one in bundles.party.people if one.has_own_pieces and one.officer is None]
        cards = [*bundles.vehicle_cards(), *bundles.party.spare_cards()]
        for title, pages in pack.cut_outs.shared(bundles.party.things, dealt, cards).items():
            yield Part(title, pages, OPEN, has_backs=True)


def _for_the_encounters(pack: Pack) -> Iterator[Part]:
    """Yield the encounters' aids and the foes' pieces. They are kept back, since they show what is coming."""
    if PackPart.PIECES in pack.left_out:
        return
    for number, aid in pack.aids.items():
        title = f"{aid.title}: {encounter_title(pack.encounters[number - 1])}"
        yield structs.replace(report_part(title, aid, KEPT_BACK, pack.loose_page), cut_out=True, anchor=f"aid {number}")
    if pack.is_kit and pack.cut_outs:
        everyone = [foe for prepared in pack.encounters for foe in foes_in(pack, prepared)]
        everyone += [thing for path, thing in pack.cast.items() if path not in pack.party]
        foes = list({(identity(foe), getattr(foe, "count", 1)): foe for foe in everyone}.values())
        foes.sort(key=lambda foe: sort_key(name_of(foe)))
        for title, pages in pack.cut_outs.foes(foes).items() if foes else ():
            yield Part(title, pages, KEPT_BACK, has_backs=True)

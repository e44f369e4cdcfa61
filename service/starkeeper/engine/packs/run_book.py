"""The Gamekeeper's pages: the party at a glance, the notes, the encounters, the rest of the cast, and the map."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from starkeeper.core.collation import sort_key
from starkeeper.engine.packs.encounters import encounter_section, encounter_title, foes_in
from starkeeper.engine.packs.handouts import Handout, Handouts, handout_anchor, note_title
from starkeeper.engine.packs.pack import SECRET, Pack, Prepared, identity, name_of, printing, unnumbered
from starkeeper.engine.packs.stat_blocks import abreast, secrecy_words, sheet_of, stat_blocks, tracks_of
from starkeeper.engine.prints import Glance, completed
from starkeeper.gen.v1.note_pb import Note
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.views import walk
from starkeeper_pdf import blocks as b
from starkeeper_pdf.binder import Part
from starkeeper_pdf.letters import paragraphs
from starkeeper_pdf.report import Section

_FEW_LETTERS = 600


def run_book(pack: Pack, handouts: Handouts, handed_out: Sequence[Handout]) -> Iterator[Part]:
    private = _private_notes(pack, handouts)
    if party := _with_figures(pack, pack.party):
        glance = _party_at_a_glance(pack, party)
        if not pack.notes and _is_short(private):
            glance, private = structs.replace(glance, blocks=[*glance.blocks, *private]), []
        yield _part(pack, glance)
    if pack.notes:
        blocks = [*_running_order(pack, handouts, handed_out), *private]
        yield structs.replace(_part(pack, Section("Notes", blocks, size=10)), listed=1)
    for number, prepared in enumerate(pack.encounters, 1):
        part = _part(pack, encounter_section(pack, prepared, number))
        yield structs.replace(part, title=_listed_as(prepared, number), anchor=f"encounter {number}")
    met = {identity(foe) for prepared in pack.encounters for foe in foes_in(pack, prepared)}
    others = {path: one for path, one in pack.cast.items() if path not in pack.party and identity(one) not in met}
    if rest := _with_figures(pack, others):
        yield _part(pack, Section("The rest of the cast", stat_blocks(pack, rest), "Those who are in no encounter"))
    if private and not pack.notes:
        yield _part(pack, Section("Private notes", private, "From the sheets and the map", size=10))


def _is_short(private: Sequence[b.Block]) -> bool:
    """Whether the private notes are too few for a page of their own."""
    pairs = (pair for block in private if isinstance(block, b.KeyValues) for pair in block.pairs)
    return sum(len(name) + len(text) for name, text in pairs) <= _FEW_LETTERS


def _listed_as(prepared: Prepared, number: int) -> str:
    """Return an encounter's title in the contents. It gets a number, unless the Gamekeeper has given it one."""
    title = encounter_title(prepared)
    return f"Encounter {number}: {title}" if unnumbered(title) == title else f"Encounter {title}"


def _running_order(pack: Pack, handouts: Handouts, handed_out: Sequence[Handout]) -> Iterator[b.Block]:
    """Yield the notes in order. An encounter among them is one line, which gives its page."""
    encounters = enumerate(pack.encounters, 1)
    for step in pack.running_order:
        if isinstance(step, Note):
            yield b.Together(list(_note(step, handouts, handed_out)))
        else:
            number, prepared = next(encounters)
            yield b.References([b.Reference(_listed_as(prepared, number), f"encounter {number}", bold=True)])


def _part(pack: Pack, section: Section) -> Part:
    """Return a section of the run-book. The rest of its last page is ruled, for notes during play."""
    ruled = structs.replace(section, blocks=[*section.blocks, b.WriteIn(0, fill=True)])
    if pack.page.booklet:
        ruled = structs.replace(ruled, size=section.size - 1)
    return pack.section_part(section.title, ruled, SECRET, pack.page)


def _with_figures(pack: Pack, things: dict[str, Any]) -> list[Any]:
    found = []
    for path, thing in things.items():
        with printing(thing, path):
            found.append(completed(thing, pack.options) or thing)
    return sorted(found, key=lambda thing: sort_key(name_of(thing)))


def _party_at_a_glance(pack: Pack, party: Sequence[Any]) -> Section:
    blocks: list[b.Block] = []
    for kind, glance_at in pack.game.glances.items():
        glances = [(thing, glance_at(thing, pack.options)) for thing in party if type(thing) is kind]
        if not glances:
            continue
        headings = list(dict.fromkeys(label for _, one in glances for label, text in one.figures.items() if text))
        columns = [b.Column(kind.__name__, bold=True), *(b.Column(label, "centre") for label in headings)]
        rows = [[name_of(one), *(glance.figures.get(label) or "–" for label in headings)] for one, glance in glances]
        entries = [entry for thing, glance in glances if (entry := _entry(pack, thing, glance))]
        entry_rows = abreast(entries, 1 if len(entries) == 1 else 2)
        blocks += [b.Together([b.Table(columns, rows), *entry_rows[:1]]), *entry_rows[1:]]
    return Section("The party at a glance", blocks, one_page=True)


def _entry(pack: Pack, thing: Any, glance: Glance) -> list[b.Block]:
    piece = sheet_of(thing, pack.options)
    details = {**glance.details, "Now": ", ".join(condition.label for condition in piece.conditions)}
    body: list[b.Block] = [b.Paragraph(text, lead=f"{label}:") for label, text in details.items() if text]
    tracks = tracks_of(piece)
    body += tracks[:1]
    body += [track for bar, track in zip(piece.bars[1:], tracks[1:], strict=True) if bar.key == glance.points]
    heading = b.Heading(piece.name, 2, " · ".join(filter(None, [piece.subtitle, secrecy_words(thing)])))
    return [heading, *body] if body or secrecy_words(thing) else []


def _note(note: Note, handouts: Handouts, handed_out: Sequence[Handout]) -> Iterator[b.Block]:
    subject = handouts.subject_of(note)
    readers = "" if handouts.is_open(note) else "Hidden from players"
    if note.secrecy is not None and controllers_of(note):
        readers = "Only some players may read this"
    facts = [f"About {subject}" if subject else "", f"Night {note.night}" if note.night else "", readers]
    yield b.Heading(note_title(note), note=" · ".join(filter(None, facts)))
    yield from paragraphs(note.text)
    if note.private_notes:
        yield b.Paragraph(note.private_notes, "italic", lead="Private:")
    sources = {"This note's handout": note, f"The handout of {subject}": handouts.place_of(note)}
    anchors = {words: handout_anchor(source, handed_out) for words, source in sources.items()}
    yield b.References([b.Reference(words, anchor) for words, anchor in anchors.items() if anchor])


def _private_notes(pack: Pack, handouts: Handouts) -> list[b.Block]:
    """Return the private notes on the cast and on places, including those on officers aboard ships."""
    everyone: Iterator[Any] = (part for thing in pack.cast.values() for part in walk(thing))
    noted = {identity(one): one for one in everyone if getattr(one, "gamekeeper_notes", "")}
    people = [(name_of(one), one.gamekeeper_notes) for one in noted.values()]
    places = [(name_of(star_map), star_map.notes) for star_map in pack.maps.values() if star_map.notes]
    places += [(place.name, place.notes) for place in handouts.places if place.notes]
    blocks: list[b.Block] = []
    for title, pairs in (("Secrets of the cast", people), ("Secrets of places", places)):
        if pairs:
            blocks += [b.Heading(title), b.KeyValues(sorted(pairs, key=lambda pair: sort_key(pair[0])))]
    return blocks

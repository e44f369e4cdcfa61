"""A card for a character or ship that players know only in part. It shows the revealed fields, and derives nothing."""

from typing import Any

from protobuf import Enum

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.engine.art import card_art, has_art
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.report import Section

_FACTS = (
    *("species", "job", "level", "model", "size", "tech_level", "condition"),
    *("strong", "clever", "quick", "psi", "health", "max_health", "defence", "move", "jump", "shields"),
    *("skills", "weapons", "gear", "improvements", "notes"),
)


def _words(value: Any) -> str:
    if isinstance(value, Enum):
        return enum_words(value)
    if isinstance(value, dict):
        return ", ".join(f"{name} {rank}" for name, rank in sorted_items(value))
    if isinstance(value, list):
        return ", ".join(item.name or "Unnamed" for item in value)
    return str(value)


def glimpse_card(view: Character | Mooks | Ship) -> Card:
    known = {field.name: getattr(view, field.local_name) for field in view}
    facts = [(name.replace("_", " ").title(), _words(known[name])) for name in _FACTS if name in known]
    body: list[b.Block] = [card_art(view)] if has_art(view) else []
    body += [b.KeyValues(facts)] if facts else []
    body.append(b.WriteIn(1, fill=True))
    unnamed = "Unknown ship" if isinstance(view, Ship) else "Someone"
    return Card(view.name or unnamed, body, "Known in part")


def glimpse_sheet(view: Ship) -> Section:
    card = glimpse_card(view)
    return Section(card.title, card.blocks, card.subtitle, one_page=True)

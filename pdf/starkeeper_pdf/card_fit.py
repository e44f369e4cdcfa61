"""Choosing a card size before printing."""

from starkeeper_pdf.cards import Deck, _faces
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.theme import theme_for


def overflows(deck: Deck, page: PageSetup) -> bool:
    """Whether any card would continue on a second."""
    theme = theme_for(page)
    return any(len(_faces(card, deck, theme)) > 1 for card in deck.cards)

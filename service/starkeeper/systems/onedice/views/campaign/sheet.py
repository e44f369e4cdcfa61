"""The campaign's own sheet: the date, the party's purses and what falls due next."""

from collections.abc import Iterator

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Offer
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.systems.onedice.rules.campaign import clock, debts
from starkeeper.systems.onedice.views.campaign import money, party, waiting
from starkeeper.systems.onedice.views.campaign.clock import with_campaign


def complete(campaign: Campaign, options: Options | None) -> None:
    clock.ready_campaign(campaign)


def piece(campaign: Campaign) -> Piece:
    shown = piece_of(campaign)
    shown.subtitle = clock.date_words(campaign).capitalize()
    return shown


def facts(campaign: Campaign, options: Options | None) -> Iterator[Section]:
    yield section("Date", ("Now", clock.date_words(campaign).capitalize()))


def facts_of_others(campaign: Campaign, at: Viewpoint) -> Iterator[Section]:
    members = [*party.ships(at), *party.adventurers(at)]
    purses = [(one.label, one.means.credits) for one in members if one.means.has_field("credits")]
    total = [("In all", sum(credits for _, credits in purses))] if len(purses) > 1 else []
    yield section("Purses", *((name, counted(credits, "credit")) for name, credits in [*purses, *total]), key="purses")
    owing = [(one.label, debt) for one in members for debt in one.means.debts]
    owing.sort(key=lambda owed: (not owed[1].arrears, owed[1].due_day))
    yield section(
        "Falling due", *((f"{name}: {debt.name}", debts.terms_words(debt)) for name, debt in owing), key="due"
    )
    yield section("Before time can pass", ("Dying", listing(waiting.dying(one.means for one in party.adventurers(at)))))


def offers(campaign: Campaign, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    yield waiting.for_the_party(campaign, at)
    if sharers := party.adventurers(at):
        yield with_campaign(money.share_out(None, sharers), campaign)

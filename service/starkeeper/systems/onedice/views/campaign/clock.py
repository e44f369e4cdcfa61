"""Finds the campaign, which keeps the date, for the commands that need it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from starkeeper.engine.views.offers import Answers, Offer
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.campaign_pb import Campaign


def campaign_at(at: Viewpoint) -> Campaign | None:
    """Return the table's campaign, or off a table the first among `others`. There is none until time first passes."""
    return next((one.means for one in at.others(Campaign)), None)


def dated(offers: Iterable[Offer], at: Viewpoint) -> Iterator[Offer]:
    """Return these offers, changed so that each request that has a `campaign` field gets the campaign."""
    campaign = campaign_at(at)
    return (with_campaign(offer, campaign) for offer in offers)


def with_campaign(offer: Offer, campaign: Campaign | None) -> Offer:
    def build(answers: Answers) -> Any:
        request = offer.build(answers)
        if hasattr(request, "campaign"):
            request.campaign = campaign
        return request

    return replace(offer, build=build)

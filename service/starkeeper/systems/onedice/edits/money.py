"""What follows from an edit of someone's money."""

from starkeeper.core.messages import copy_of
from starkeeper.engine.ids import record_id
from starkeeper.gen.onedice.v1.money_pb import Ledger
from starkeeper.systems.onedice.rules.campaign import debts, purses


def revise_purse(purse: purses.Purse, before: purses.Purse | None) -> None:
    """Enter a change of credits in the ledger. An edit that leaves the ledger out keeps the old one."""
    is_the_same = before is not None and (record_id(before) or before.name == purse.name)
    if before is not None and is_the_same and purse.ledger is None:
        if before.ledger is not None:
            purse.ledger = copy_of(before.ledger)
        elif purse.credits != before.credits:
            purse.ledger = Ledger(brought_forward=before.credits)
    purses.reconcile(purse)
    debts.ready_debts(purse)

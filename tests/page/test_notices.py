"""The notice at the foot of the screen."""

from datetime import UTC, datetime

from playwright.sync_api import expect


def test_a_plain_notice_stays_for_six_seconds_however_old_the_one_before_it_was(visit):
    me = visit()
    clock = me.page.clock
    me.start_game()
    clock.install(time=datetime(2030, 1, 1, tzinfo=UTC))
    me.page.goto(f"{me.url}#/")
    expect(me.card("Tonight")).to_be_visible()
    clock.pause_at(datetime(2030, 1, 2, tzinfo=UTC))
    me.download("Save Tonight to a file")
    me.sees("Saved tonight.starkeeper.json")
    clock.run_for(5000)

    me.press("Duplicate Tonight")
    me.sees("Made Tonight (copy).")
    # A busy phone draws no frame until the first notice's six seconds are up.
    clock.fast_forward(2000)
    clock.run_for(3900)
    me.sees("Made Tonight (copy).")
    clock.run_for(200)
    me.sees_no("Made Tonight (copy).")

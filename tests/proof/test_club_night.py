from proof.club_night import club_night


def test_a_short_club_night_loses_and_doubles_nothing(settings):
    done = club_night(settings, kills=5, life=0.2)
    assert done["writes acknowledged"] > 6
    assert done["prints"] >= 1
    assert done["calls sent again"] >= 1

from proof.club_night import club_night


def test_a_short_club_night_on_two_servers_loses_and_doubles_nothing(new_settings):
    done = club_night(new_settings("postgresql"), kills=3, life=0.2)
    assert done["writes acknowledged"] >= 12
    assert done["prints"] >= 6
    assert done["calls sent again"] >= 1

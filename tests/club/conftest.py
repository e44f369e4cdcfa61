import pytest


@pytest.fixture
def gamekeeper(sqlite_club):
    return sqlite_club.table()


@pytest.fixture
def pia(gamekeeper):
    return gamekeeper.invite("Pia")

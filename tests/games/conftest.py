import pytest

from support.hall import Hall


@pytest.fixture
def hall():
    return Hall()


@pytest.fixture
def gm(hall):
    return hall.seat("gm")

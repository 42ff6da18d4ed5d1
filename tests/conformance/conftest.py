import pytest

from astroludo.ui import front_end, has_front_end
from conformance.games import CASES, build


@pytest.fixture(params=CASES)
def game(request):
    return build(request.param)


@pytest.fixture
def front(game):
    if not has_front_end(game):
        pytest.skip("pictures and words are optional")
    return front_end(game)

import pytest

from conformance.games import CASES, build


@pytest.fixture(params=CASES)
def game(request):
    return build(request.param)

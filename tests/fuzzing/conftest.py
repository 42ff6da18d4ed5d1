import pytest

import astroludo


@pytest.fixture(params=astroludo.GAMES)
def name(request):
    return request.param

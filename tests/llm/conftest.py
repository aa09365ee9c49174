import pytest
from loopback import PROVIDERS, ModelServer


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture(params=PROVIDERS)
def provider(request):
    return request.param

import pytest

from arpdesk import systems


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)

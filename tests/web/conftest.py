import pytest

from tests.support.browser import LivingRoom, chromium
from tests.support.evening import Evening
from tests.support.saves import every_series, settings_for
from voicehost.host.evening import Host
from voicehost.host.party import Party, names_in


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def living_room():
    """Makes rooms, and closes them afterwards."""
    rooms = []

    def make(*arguments, **flags):
        rooms.append(LivingRoom(*arguments, **flags))
        return rooms[-1]

    yield make
    for room in rooms:
        room.close()


@pytest.fixture
def as_played():
    """Makes the evening that `play --screen` would from these arguments, with every game and the whole library."""

    def make(*arguments):
        options = settings_for(*arguments).options
        party = Party(names_in(options.players))
        return Evening(host=Host(every_series(*arguments), options.game, party, lobby=True))

    return make

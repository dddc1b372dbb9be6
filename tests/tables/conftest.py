import pytest

from tests.tables.house import running


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def house(store):
    async with running(store) as house:
        yield house

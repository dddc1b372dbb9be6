import pytest

from tests.tables.harness import running


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def node(store):
    async with running(store) as node:
        yield node

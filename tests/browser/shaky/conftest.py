from contextlib import closing

import pytest

from manors.storage import open_store


@pytest.fixture
def server_store(server):
    """The server's own database, for setting a table up before a page comes to it."""
    with closing(open_store(server.data_dir)) as store:
        yield store

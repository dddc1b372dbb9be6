from contextlib import closing

import pytest

from manors.storage import open_store


@pytest.fixture
def store(tmp_path, database_url):
    """Every test here runs on both databases."""
    with closing(open_store(tmp_path, database_url)) as store:
        yield store

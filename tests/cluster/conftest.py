import pytest

from tests.support.cluster import find_nginx


@pytest.fixture
def cluster_url(postgres):
    if not find_nginx():
        pytest.skip("nginx is not installed")
    return postgres.new_database()

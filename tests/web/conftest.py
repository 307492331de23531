from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from duralex.tables.host import Host
from duralex.tables.store import Store
from duralex.web.app import create_app


@pytest.fixture
def host(tmp_path):
    with closing(Host(Store(tmp_path / "games.db"))) as host:
        yield host


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1") as client:
        yield client

import pytest

from limbica.runtime.resident import lifetime


@pytest.fixture(autouse=True)
def resident(home, monkeypatch, embedder):
    """Turns the resident process on, and leaves none behind."""
    monkeypatch.delenv("LIMBICA_RESIDENT")
    yield
    lifetime.stop(home)

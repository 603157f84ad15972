"""The databases that the operations suite runs on."""

import pytest


@pytest.fixture(params=["sqlite"])
def database_url(request):
    return None

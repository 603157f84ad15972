import pytest

from tests.support.users import User


@pytest.fixture
def user(tmp_path, home):
    return User(tmp_path / "a user's hôme", home)


@pytest.fixture
def claw(user):
    """A user who has installed the OpenClaw skill."""
    user.limbica("install", "openclaw")
    return user

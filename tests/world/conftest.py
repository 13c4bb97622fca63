import pytest


@pytest.fixture
def sable(cast):
    """A hidden person with one secret."""
    return cast.control.write("Sable", text="A fixer.", secret="She is an informer.")

import pytest

from .. import node
from ..tabs import Tab


@pytest.fixture
def new_tab(server):
    """A phone that has just opened the link."""
    with node.running("tabs.js") as order:
        yield lambda name="A", **options: Tab(order, name, server, **options)


@pytest.fixture
def forms(server):
    return server.forms()

import pytest

from ..support.tabs import Tab


@pytest.fixture
def new_tab(server, node_with_phones):
    """A phone that has just opened the link."""

    def new(name="A", language="en", computer=server):
        return Tab(node_with_phones("tabs.js", language), name, computer, language)

    return new


@pytest.fixture
def forms(server):
    return server.forms()

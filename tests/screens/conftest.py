from contextlib import ExitStack
from functools import cache

import pytest

from ..support import node
from ..support.tabs import Tab


@pytest.fixture
def new_tab(server):
    """A phone that has just opened the link."""
    with ExitStack() as stack:
        order_for = cache(lambda language: stack.enter_context(node.running("tabs.js", language)))
        yield lambda name="A", language="en", computer=server: Tab(
            order_for(language), name, computer, language
        )


@pytest.fixture
def forms(server):
    return server.forms()

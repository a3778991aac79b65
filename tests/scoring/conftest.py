from functools import partial

import pytest

from scorekeeper.web.table import rulebook

from ..support import node


@pytest.fixture
def js_port(app, request):
    """Runs a job of tests/support/scripts/port.js, in the language that Python is then speaking."""
    language = getattr(request, "param", "en")
    with (
        app.test_request_context(headers={"Accept-Language": language}),
        node.running("port.js", language) as order,
    ):
        yield partial(order, {"rulebook": rulebook.rulebook()})

from functools import partial

import pytest

from scorekeeper.web.table import rulebook


@pytest.fixture
def js_port(app, lasting_node, request):
    """Runs a job of tests/support/scripts/port.js, in the language that Python is then speaking."""
    language = getattr(request, "param", "en")
    with app.test_request_context(headers={"Accept-Language": language}):
        yield partial(lasting_node("port.js", language), {"rulebook": rulebook.rulebook()})

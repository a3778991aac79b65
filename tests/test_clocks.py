"""Order, dates and forms survive a computer whose clock is wrong."""

from datetime import date, timedelta

import pytest

from .deals import ANNA_4
from .test_phones import setup


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("hours", [40 / 60, 7 * 24])
def test_a_clock_that_is_set_back_and_then_corrected(make_app, app, table, wait, hours, restart):
    table.finished()
    day, cookie = table.json("evening.json")["date"], table.client.get_cookie("scorekeeper").value
    wait(-hours)
    if restart:
        table.client = make_app(app.instance_path).test_client()
        table.client.set_cookie("scorekeeper", cookie)
    game = table.start("Carla", "Dino")
    assert table.get().location.endswith(game)
    wait(hours)
    table.play(game, ANNA_4)
    table.finished()
    found = table.json("evening.json")
    assert (found["number"], found["games"], found["date"]) == (1, [1, 2, 3], day)


def start_by_phone(table, game, day, evening):
    step = {
        "id": game,
        "game": game,
        "age": 0,
        "date": str(day),
        "evening": evening,
        "set": setup(),
    }
    reply = table.client.post(f"{table.home}sync", json={"protocol": 1, "log": [step]})
    assert reply.json["done"] == [game]


def test_a_phones_date_holds_an_evening_together_when_the_clock_is_corrected(table, wait):
    today = date.today()
    wait(-7 * 24)
    start_by_phone(table, "g", today, "tonight")
    wait(7 * 24)
    start_by_phone(table, "h", today, "of-another-phone")
    found = table.json("evening.json")
    assert (found["games"], found["date"]) == ([1, 2], str(today))


def test_a_phones_date_starts_an_evening_that_a_stopped_clock_would_not(table):
    start_by_phone(table, "g", date.today(), "last-week")
    start_by_phone(table, "h", date.today() + timedelta(days=7), "tonight")
    assert table.json("evening.json")["games"] == [2]

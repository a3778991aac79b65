"""Order, dates and forms survive a computer whose clock is wrong."""

import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server

from scorekeeper.storage import books
from scorekeeper.web.sync import RESUMABLE

from .deals import ANNA_4
from .tables import Direct, Table
from .test_phones import Phones, setup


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


class Computer:
    """A server in this process, so that `wait` moves its clock and not the phones'."""

    def __init__(self, make_app, data):
        self._make, self._http, self.port = lambda: make_app(data), None, 0
        self.restart()

    def restart(self):
        self.stop()
        app = self._make()
        self._http = make_server("127.0.0.1", self.port, app, threaded=True)
        threading.Thread(target=self._http.serve_forever, args=[0.01]).start()
        self.port, self.path = (
            self._http.port,
            f"/b/{books.at_home(app.extensions['database']).key}/",
        )
        self.origin = f"http://127.0.0.1:{self.port}"

    def stop(self):
        if self._http:
            self._http.shutdown()
            self._http.server_close()

    def table(self):
        return Table(Direct(), self.origin + self.path)


@pytest.fixture
def switch_on(make_app, tmp_path):
    with ExitStack() as stack:

        def start():
            stack.callback((computer := Computer(make_app, tmp_path)).stop)
            return computer

        yield start


def a_game(phone, game):
    start, win = (phone, "start", game, setup(target=4)), (phone, "save", game, ANNA_4)
    return (phone, "sync"), start, win, (phone, "sync")


@pytest.mark.parametrize("phone", ["A", "B"], ids=["last week's phone", "a new phone"])
def test_a_computer_that_wakes_up_in_last_week_and_is_corrected_mid_evening(
    switch_on, wait, dates, phone
):
    wait(-(week := 7 * 24))
    phones = Phones(computer := switch_on())
    phones(("A", "clock", week), *a_game("A", "last-week"))
    wait(0.5)
    computer.restart()
    phones(*a_game(phone, "g"))
    wait(week - 0.5)
    phones(*a_game("C", "h"), *a_game(phone, "i"))
    found = computer.table().json("evening.json")
    assert found["games"] == [2, 3, 4]
    assert found["date"] in dates()


def test_a_game_begun_during_a_power_cut_comes_after_the_one_before_it(switch_on, wait):
    wait(-0.5)
    phones = Phones(computer := switch_on())
    phones(("A", "clock", 0.5), *a_game("A", "g"), ("A", "clock", 0.25), ("A", "again", "g"))
    wait(-10 / 60)
    computer.restart()
    phones(("A", "sync"))
    assert computer.table().json("evening.json")["games"] == [1, 2]
    assert computer.table().get().headers["Location"].endswith("games/2")


def test_phones_find_tonights_game_behind_those_of_a_clock_that_ran_ahead(switch_on, wait):
    table = (computer := switch_on()).table()
    wait(365 * 24)
    for _ in range(RESUMABLE):
        table.finished()
    wait(-365 * 24)
    table.start("Carla", "Dino")
    assert sum(game["open"] for game in Phones(computer).look(("A", "sync"))["games"].values()) == 1

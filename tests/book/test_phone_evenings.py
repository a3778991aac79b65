"""Which evening a phone's game is in, whatever the clocks say, and putting that right."""

import pytest

from ..support.clients import Forms, InProcess, text
from ..support.deals import ANNA_4, BEPPE_4
from ..support.phones import hand, sync

LONG_AGO, LONGER_AGO = "2026-06-12", "2026-06-05"


@pytest.fixture
def forms(server):
    return server.forms()


def evenings(forms):
    """Each one's date, whether it was ended, and its games' first players. Oldest first."""
    return [
        (one["date"], one["ended"], [game["players"][0] for game in one["games"]])
        for one in forms.json("export.json")["evenings"]
    ]


def players(forms):
    return [names for _, _, names in evenings(forms)]


def won(phone, *names, **choices):
    phone.save(game := phone.start(*names, target=4, **choices), ANNA_4)
    return game


def test_evenings_arrive_on_their_own_dates_and_leave_tonight_alone(a, b, forms, dates, to_noon):
    for phone, hours, name in ((a, 49, "One"), (a, 48, "Two"), (a, 24, "Four"), (b, 47, "Three")):
        phone.clock(to_noon + hours)
        won(phone, name, "Beppe")
        phone.clock(0)
    forms.start()
    sync(a, b)
    assert players(forms) == [["One", "Two", "Three"], ["Four"], ["Anna"]]
    for (date, *_), hours in zip(evenings(forms), (to_noon + 48, to_noon + 24, 0), strict=True):
        assert date in dates(hours)
    assert forms.json("evening.json")["games"] == [1]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_two_tables_that_both_end_the_evening_have_one_and_it_is_ended(a, b, forms, order):
    first = won(a)
    sync(a, b)
    a.end_evening(first)
    b.save(again := b.again(won(b, "Carla", "Dino")), ANNA_4)
    b.end_evening(again)
    sync(*({"a": a, "b": b}[name] for name in order))
    assert [one[1:] for one in evenings(forms)] == [(True, ["Anna", "Carla", "Carla"])]
    assert forms.json("evening.json")["winners"] == ["Carla"]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_two_tables_that_began_an_evening_apart_have_one(a, b, forms, order, to_noon):
    for phone in (a, b):
        phone.clock(to_noon)
    a.end_evening(won(a))
    b.save(again := b.again(won(b, "Carla", "Dino")), ANNA_4)
    b.end_evening(again)
    sync(*({"a": a, "b": b}[name] for name in order))
    assert [one[1:] for one in evenings(forms)] == [(True, ["Anna", "Carla", "Carla"])]


def test_a_late_end_of_the_evening_does_not_stop_play_that_went_on(a, b, forms):
    game = a.start()
    sync(a, b)
    b.end_evening(game)
    a.save(game, hand(1))
    sync(a, b)
    assert not forms.json("evening.json")["over"]
    a.end_evening(game)
    a.sync()
    assert forms.json("evening.json")["over"]


@pytest.mark.parametrize(
    ("edit", "ended"), [(["end_evening"], True), (["redate", LONG_AGO], False)]
)
def test_an_evenings_edit_that_is_made_during_a_request_is_kept(a, forms, dates, edit, ended):
    a.sync()
    game = won(a)  # so the request has the evening as it was
    a.sync_during(edit[0], game, *edit[1:])
    [(date, has_ended, _)] = evenings(forms)
    assert (date in (dates() if ended else {LONG_AGO}), has_ended) == (True, ended)


def test_play_again_on_another_day_is_another_game(a, b, forms):
    for phone in (a, b):
        phone.clock(20)
    game = won(a)
    sync(a, b)
    a.save(a.again(game), hand(1))
    a.sync()
    b.clock(-4)
    b.save(b.again(game), hand(2))
    b.sync()
    assert players(forms) == [["Anna", "Anna"], ["Anna"]]
    assert b.look()["asked"] == []


def test_an_evening_ended_after_a_lost_reply_is_not_the_next_one(a, forms):
    a.clock(3)
    game = won(a)
    a.line("replies lost")
    a.sync()
    a.end_evening(game)
    a.clock(0)
    won(a, "Carla", "Dino")
    a.line("good")
    a.sync()
    assert [one[1:] for one in evenings(forms)] == [(True, ["Anna"]), (False, ["Carla"])]


def test_an_evening_dated_last_week_does_not_take_tonights_game(a, b, forms, dates):
    a.redate(won(a), LONG_AGO)
    sync(a, b)
    won(b, "Carla", "Dino")
    b.sync()
    assert players(forms) == [["Anna"], ["Carla"]]
    assert forms.json("evening.json")["date"] in dates()


def test_a_new_date_stays_with_the_old_evening_when_its_game_is_resumed(a, b, forms, dates):
    won(a, "Carla", "Dino", date=LONG_AGO)
    game = a.start(date=LONG_AGO)
    sync(a, b)
    a.redate(game, LONGER_AGO)
    b.resume(game)
    sync(b, a)
    [old, tonight] = evenings(forms)
    assert (old[0], old[2], tonight[2]) == (LONGER_AGO, ["Carla"], ["Anna"])
    assert tonight[0] in dates()


def test_a_round_saved_in_an_old_game_leaves_it_in_its_evening(a, forms):
    a.save(a.start(date=LONG_AGO), ANNA_4)
    a.sync()
    forms.play("games/1", ANNA_4)
    assert evenings(forms) == [(LONG_AGO, False, ["Anna"])]


@pytest.mark.parametrize("way", ["entered", "moved", "redated"])
@pytest.mark.parametrize("held", [True, False])
def test_a_forgotten_game_joins_the_evening_of_its_date(a, b, forms, way, held):
    for _ in range(2):
        won(a, date=LONG_AGO)
    a.sync()
    phone = a if held else b
    game = phone.start(
        "Beppe", "Anna", target=21, start=[21, 15], date=LONG_AGO * (way == "entered")
    )
    if way == "moved":
        phone.move(game, LONG_AGO)
    if way == "redated":
        phone.redate(game, LONG_AGO)
    phone.sync()
    found = forms.json("evening.json")
    assert (found["date"], found["games_won"]) == (LONG_AGO, {"Anna": 2, "Beppe": 1})
    assert len(evenings(forms)) == 1
    assert phone.look()["dates"] == [LONG_AGO]


def test_a_game_entered_for_an_earlier_date_leaves_tonight_the_latest(a, forms, dates):
    tonights = a.start()
    a.start("Carla", "Dino", target=21, start=[21, 15], date=LONG_AGO)
    a.save(tonights, BEPPE_4)
    a.sync()
    assert {a.look()["latest"], forms.json("evening.json")["date"]} <= dates()
    assert forms.json("evenings/2.json")["winners"] == ["Carla"]
    assert forms.get().headers["Location"].endswith("games/1")


def test_the_plain_form_joins_two_evenings_of_one_date_and_says_so(forms):
    for name in ("Anna", "Carla"):
        number = forms.json(f"{forms.finished(name, 'Beppe')}.json")["evening"]
        page = forms.follow(forms.post(f"evenings/{number}/date", {"date": LONG_AGO}))
    assert "The two are now one." in text(page, "#notice")
    assert forms.json("evenings/1.json") == forms.json("evenings/2.json")
    assert forms.json("evenings/2.json")["games"] == [1, 2]


@pytest.mark.parametrize("date", ["0026-06-12", "9000-01-01"])
def test_the_plain_form_questions_an_unlikely_date(forms, date):
    forms.finished()
    page = forms.follow(forms.post("evenings/1/date", {"date": date}))
    assert "Is that right?" in text(page, "#notice")


@pytest.mark.parametrize(("answer", "hours"), [("trust_computer", 0), ("trust_phone", 400 * 24)])
def test_a_phone_400_days_behind_is_asked_once_before_it_sends(a, forms, dates, answer, hours):
    a.clock(400 * 24)
    game = won(a)
    a.sync()
    assert (bool(a.look()["doubt"]), evenings(forms)) == (True, [])
    getattr(a, answer)()
    a.sync()
    a.reload()
    a.clock(400 * 24)
    a.again(game)
    a.sync()
    [(date, _, games)] = evenings(forms)
    assert (date in dates(hours), len(games), a.look()["doubt"]) == (True, 2, 0)


def test_earlier_evenings_keep_their_dates_when_the_computers_date_is_chosen(a, forms, to_noon):
    for days in (4, 3, 2, 1):
        a.clock(to_noon + 24 * days)
        won(a)
    before = a.look()["dates"]
    a.clock(10 * 24)
    a.sync()
    a.trust_computer()
    a.sync()
    assert [date for date, *_ in evenings(forms)] == sorted(before)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_play_on_two_phones_either_side_of_midnight_is_one_evening(a, b, forms, to_noon, order):
    for phone, clock in ((a, 23 + 24 / 60), (b, 24 + 12 / 60)):
        phone.clock(to_noon + 36 - clock)
        phone.save(phone.start(target=4), ANNA_4 if phone is a else BEPPE_4)
        phone.clock(0)
    sync(*({"a": a, "b": b}[name] for name in order * 2))
    assert (players(forms), len(a.look()["dates"])) == ([["Anna", "Anna"]], 1)


def test_phones_dates_decide_when_the_computer_ran_ahead(
    make_app, tmp_path, new_phone, wait, dates
):
    with InProcess(make_app(tmp_path)) as computer:
        phone = new_phone("C", computer)
        phone.clock(24)
        wait(3 * 24)
        game = won(phone)
        phone.sync()
        phone.trust_phone()
        phone.sync()
        wait(-3 * 24)
        phone.clock(0)
        phone.sync()
        phone.again(game)
        phone.sync()
        [(yesterday, *_), (today, *_)] = evenings(computer.forms())
    assert (yesterday in dates(24), today in dates()) == (True, True)


@pytest.mark.parametrize("restart", [False, True])
def test_forms_keep_their_order_when_the_clock_is_set_back(make_app, app, book, wait, restart):
    forms = Forms(app.test_client(), f"/b/{book.key}/")
    forms.finished()
    cookie = forms.client.get_cookie("scorekeeper").value
    wait(-40 / 60)
    if restart:
        forms.client = make_app(app.instance_path).test_client()
        forms.client.set_cookie("scorekeeper", cookie)
    game = forms.start("Carla", "Dino")
    assert forms.get().location.endswith(game)
    wait(40 / 60)
    forms.play(game, ANNA_4)
    forms.finished()
    assert forms.json("evening.json")["games"] == [1, 2, 3]


def test_a_sent_evening_that_is_joined_offline_to_an_unsent_one_stays_joined(a, forms):
    old = won(a, date=LONGER_AGO)
    a.sync()
    won(a, "Carla", "Dino", date=LONG_AGO)
    a.redate(old, LONG_AGO)
    a.sync()
    assert (players(forms), a.look()["dates"]) == ([["Anna", "Carla"]], [LONG_AGO])


def test_of_two_evenings_on_one_date_the_later_has_the_last_word_on_a_streak(a, to_noon):
    a.clock(to_noon)
    a.end_evening(won(a))
    a.clock(to_noon - 1)
    won(a, "Beppe", "Anna")
    assert len({date for date, _ in a.standings()["evenings"]}) == 1
    assert a.figures("streak") == {"Anna": 0, "Beppe": 1}

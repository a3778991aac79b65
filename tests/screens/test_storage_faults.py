"""A phone whose storage fails, hangs, fills up or is emptied has the whole book, or says not."""

import json
import random
from collections import Counter

import pytest

from ..support.deals import ANNA_4, BEPPE_4
from ..support.wire import edited, evening, past_evenings, revision, send

INCOMPLETE, FAILING = "Incomplete: this phone", "storage is full or failing"


def wins(tab):
    """What the standings show, or None if they say that they are incomplete or still counting."""
    tab.go("standings")
    if tab.screen["progress"] or INCOMPLETE in tab.words:
        return None
    ranks = (tab.screen.get("standings") or {}).get("ranking") or {"ranks": []}
    figures = {one["name"]: [one["figure"], *one["details"]] for one in ranks["ranks"]}
    won = {
        name: next(t for t in texts if " of " in t).split()[0] for name, texts in figures.items()
    }
    return {name: int(count) for name, count in won.items() if count != "0"}


def backup(tab):
    """The ids of its games, or None if the phone saves none."""
    before = len(tab.go("menu").shared)
    tab.tap("backup").sync()
    if len(tab.shared) == before:
        tab.tap("cancel")
        return None
    phone = json.loads(tab.shared[-1])["phone"]
    assert not phone["partial"]
    return {game["id"] for game in phone["games"]}


def offline(tab):
    """As when the page is opened again with the computer away."""
    return tab.open(line="requests lost")


def win(tab, deal=ANNA_4):
    """Returns the new game's id."""
    tab.go("seating").seat("Anna", "Beppe").type("typeTarget", "4").tap("submit")
    return tab.play(deal).game["id"]


@pytest.fixture
def past(forms):
    return past_evenings(forms, 10)


@pytest.fixture
def a(past, new_tab):
    tab = new_tab()
    assert wins(tab) == {"Anna": 10}
    return tab


@pytest.mark.parametrize("emptied", ["wipe", "empty_database"])
def test_storage_that_is_emptied_under_an_open_page_is_written_again(a, emptied):
    win(a.do(emptied), BEPPE_4)
    assert wins(offline(a.sync())) == {"Anna": 10, "Beppe": 1}


def test_unsent_play_and_a_half_round_are_written_again_with_no_tap(a):
    a.do("line", "requests lost").go("seating").seat("Anna", "Beppe")
    a.type("typeTarget", "21").tap("submit").play(BEPPE_4).key(23).do("wipe").do("mend")
    assert (offline(a).game["totals"], a.values("cards")) == ([0, 4], ["23", "17"])
    assert wins(a) == {"Anna": 10}


def test_a_database_that_is_emptied_while_the_page_is_closed_is_filled_from_the_computer(a):
    assert wins(offline(a.do("empty_database"))) is None
    assert wins(a.do("line", "good").sync()) == {"Anna": 10}
    assert wins(offline(a)) == {"Anna": 10}


@pytest.mark.parametrize("fault", ["failing", "full", "hanging"])
def test_play_goes_on_and_the_writes_are_made_up_later(a, fault):
    a.do("database_is", fault)
    win(a, BEPPE_4)
    assert (FAILING in a.sync().words) == (fault != "hanging")
    assert FAILING not in a.do("database_is", "good").do("mend").words
    assert wins(offline(a.do("rewind", {}))) == {"Anna": 10, "Beppe": 1}


@pytest.mark.parametrize("fault", ["failing", "full", "hanging"])
def test_news_that_never_reached_the_database_is_known_to_be_missing(a, forms, past, fault):
    a.do("database_is", fault)
    send(forms, edited(past[0], "removal", removed=True), evenings=[])
    assert wins(a.sync()) == {"Anna": 9}
    offline(a).do("database_is", "good" if fault != "hanging" else "failing").do("mend")
    assert (wins(a), backup(a)) == (None, None)
    assert INCOMPLETE in a.go("evening", evening="e1").words or fault == "hanging"
    assert wins(a.do("line", "good").sync()) == {"Anna": 9}


def test_with_no_database_and_no_computer_there_is_a_file_but_no_backup(a, forms):
    win(offline(a.do("database_is", "failing")), BEPPE_4)
    a.go("menu").tap("backup").sync()
    assert "does not have the whole scorebook. | It has 4 games" in a.words
    [file] = a.tap("Save what it has as a file").shared
    assert a.screen["backup"]["last"] == "None has been saved on this phone"
    assert "so it is not a backup" in forms.follow(forms.upload(file)).text
    assert forms.json("evening.json")["winners"] == ["Beppe"]


def test_with_no_database_a_backup_is_fetched_from_the_computer(a):
    offline(a.do("database_is", "failing")).do("line", "good")
    assert len(backup(a)) == 10
    assert a.screen["backup"]["last"].startswith("Last saved")


def test_a_database_that_can_be_read_again_gives_back_the_whole_book(a):
    assert wins(offline(a.do("database_is", "failing"))) is None
    assert wins(a.do("database_is", "good").do("mend")) == {"Anna": 10}


def test_a_database_that_is_read_late_does_not_undo_the_news_since(a, forms):
    send(forms, evenings=[evening("e1", "2019-05-05", date_edits=1)])
    a.do("database_is", "failing").open().do("database_is", "good").do("mend").sync()
    assert "2019" in [period["text"] for period in offline(a).go("standings").screen["periods"]]


def test_incomplete_standings_are_shared_as_such(a):
    offline(a.do("database_is", "failing")).go("standings").tap("shareThem", "As text")
    assert a.shared[0].startswith("Scopa · All time, incomplete")


def test_a_tab_that_has_slept_takes_anothers_news_from_the_database(a, forms, past, new_tab):
    other = new_tab("A2")
    send(forms, edited(past[0], "removal", removed=True), evenings=[])
    other.sync()
    assert wins(a.do("line", "requests lost").sync().do("reread")) is None
    assert wins(a.do("mend")) == {"Anna": 9}


def test_a_game_that_another_tab_failed_to_write_is_written_by_this_one(a, new_tab):
    other = new_tab("A2").do("database_is", "failing")
    win(other, BEPPE_4)
    other.sync()
    a.do("database_is", "good").do("reread").sync()
    assert wins(offline(a.do("rewind", {}))) == {"Anna": 10, "Beppe": 1}


def test_a_tab_that_has_slept_writes_nothing_stale_over_newer_news(a, forms, new_tab):
    other = new_tab("A2")
    send(forms, evenings=[evening("e1", "2019-05-05", date_edits=1)])
    other.sync().do("empty_database").do("mend")
    win(a.do("line", "requests lost").do("reread"))
    assert wins(offline(a)) == {"Anna": 11}
    assert "2019" in [period["text"] for period in a.screen["periods"]]


def test_a_book_that_the_database_has_room_for_only_part_of_is_not_whole(forms, new_tab):
    tab = new_tab().do("database_is", "full", 105_000)
    past_evenings(forms, 90)
    assert wins(tab.sync()) == {"Anna": 90}
    assert 100 <= len(tab.stored) < 180
    assert wins(offline(tab.do("rewind", {}))) is None


def test_players_that_a_killed_browser_has_forgotten_are_fetched_again(a, forms):
    forms.post(forms.player("Anna") + "/rename", {"name": "Annina"})
    a.sync().do("storage", {"score:heard": '{"version": "earlier"}', "score:roster": "[]"})
    assert wins(a.open()) == {"Annina": 10}


@pytest.mark.parametrize(
    ("storage", "database", "pill"),
    [
        ("good", "failing", "Saved on this phone"),
        ("full", "good", "Saved on this phone"),
        ("full", "failing", "Not sent yet"),
        ("blocked", "hanging", "Not sent yet"),
    ],
)
def test_saved_on_this_phone_means_that_a_write_went_through(a, storage, database, pill):
    a.do("line", "requests lost").sync().do("storage_is", storage).do("database_is", database)
    game = win(a, BEPPE_4)
    assert a.scope["pill"]["text"] == pill
    assert ("is on this phone" in a.scope["notice"]["text"]) == (pill == "Saved on this phone")
    offline(a).do("storage_is", "good").do("database_is", "failing").do("database_is", "good").do(
        "mend"
    )
    assert any(one["id"] == game for one in a.games) == (pill == "Saved on this phone")


def test_a_backup_has_what_another_tab_could_write_only_to_the_database(a, new_tab):
    a.do("storage_is", "full")
    game = win(new_tab("A2").do("line", "requests lost").sync(), BEPPE_4)
    assert game in backup(a.do("line", "requests lost").do("reread").do("wake"))


def test_unsent_play_may_be_in_a_database_that_cannot_be_read(a):
    win(a.do("line", "requests lost").sync().do("storage_is", "full"), BEPPE_4)
    assert (wins(a.do("database_is", "failing").open()), backup(a)) == (None, None)
    assert wins(a.do("database_is", "good").do("mend")) == {"Anna": 10, "Beppe": 1}


def test_a_tab_that_has_forgotten_a_scorebook_never_stores_it_again(a, forms, new_tab):
    other = new_tab("A2")
    forms.post("link")
    a.sync().tap("forget", "Delete them")
    other.do("mend").sync()
    a.do("reread")
    other.tap("forget", "Delete them")
    assert set(a.do("reread").do("mend").stored) <= {"serial"}


def test_a_scorebook_is_forgotten_only_once_its_storage_has_let_go(a, forms):
    forms.post("link")
    a.sync().do("database_is", "failing").tap("forget", "Delete them")
    assert (a.shared, "the games are not deleted" in a.words) == ([], True)
    a.tap("cancel").do("database_is", "good").tap("forget", "Delete them")
    assert (a.shared, a.games, a.stored) == (["left"], [], [])


def test_put_back_covers_games_that_could_not_be_read_when_it_asked(server, forms, new_tab):
    empty = server.backup()
    past_evenings(forms, 10)
    tab = new_tab()
    server.restore(empty)
    tab.do("database_is", "failing").open()
    assert "Your answer is for those too" in tab.words
    tab.tap("Put back 3 games").sync().do("database_is", "good").do("mend").sync()
    assert len(forms.whole_book()[0]) == 10


class Mishaps:
    """One phone's tabs. `known` has the winner of each game that it has played or heard of."""

    def __init__(self, seed, tabs, forms, past):
        self.dice, self.tabs, self.forms = random.Random(seed), tabs, forms
        self.past = {game["id"]: game for game in past}
        self.elsewhere = dict.fromkeys(self.past, "Anna")  # as the scorebook has the past
        self.known = dict(self.elsewhere)
        self.line, self.database, self.checked = "good", "good", Counter()

    def step(self):
        tab = self.dice.choice(self.tabs).do("reread")
        acts = [
            self.play,
            self.correct,
            self.correct,
            self.set_line,
            self.set_database,
            self.set_database,
        ]
        acts += [self.reload, self.reload, self.empty, self.sync, self.sync, self.mend]
        self.dice.choice(acts)(tab)
        self.check(tab)

    def check(self, tab):
        shown = wins(tab)
        assert shown in (None, Counter(self.known.values()))
        self.checked["incomplete" if shown is None else "right"] += 1
        if self.dice.random() < 0.3 and self.database != "hanging":
            self.sync(tab)
            assert backup(tab) in (None, self.known.keys())

    def play(self, tab):
        if tab.go("seating").screen_name == "seating":
            deal, winner = self.dice.choice([(ANNA_4, "Anna"), (BEPPE_4, "Beppe")])
            self.known[win(tab, deal)] = winner

    def correct(self, tab):
        """Another phone gives an old game to the other player."""
        uid = self.dice.choice(sorted(self.past))
        winner = self.elsewhere[uid] = {"Anna": "Beppe", "Beppe": "Anna"}[self.elsewhere[uid]]
        [old], new = self.past[uid]["rounds"], revision(ANNA_4 if winner == "Anna" else BEPPE_4)
        rounds = [old | {"revisions": [*old["revisions"], new]}]
        self.past[uid] = edited(self.past[uid], f"c{len(old['revisions'])}", rounds=rounds)
        send(self.forms, self.past[uid], evenings=[])

    def set_line(self, tab):
        self.line = self.dice.choice(["good", "requests lost", "requests lost"])
        for one in self.tabs:
            one.do("line", self.line)

    def set_database(self, tab):
        self.database = self.dice.choice(["good", "good", "failing", "hanging", "full"])
        tab.do("database_is", self.database)

    def sync(self, tab):
        tab.sync()
        if self.line == "good":
            self.known |= self.elsewhere

    def reload(self, tab):
        self.sync(tab.open(line=self.line))

    def empty(self, tab):
        """Unsent play is then only in memory, until the page looks at its storage."""
        tab.do(self.dice.choice(["wipe", "empty_database"])).do("mend")

    def mend(self, tab):
        tab.do("mend")


def test_at_every_moment_the_standings_and_a_backup_are_right_or_say_that_they_are_not(
    server, new_tab, sweep
):
    checked = Counter()
    for seed in range(sweep(4, 60)):
        server.empty()
        past = past_evenings(forms := server.forms(), 8)
        tabs = [new_tab(f"{chr(0x100 + seed)}{number}") for number in (1, 2)[: 1 + seed % 2]]
        mishaps = Mishaps(seed, tabs, forms, past)
        for _ in range(40):
            mishaps.step()
        checked += mishaps.checked

        last = tabs[0].do("database_is", "good").do("line", "good").do("reread").do("mend").sync()
        truth = Counter((mishaps.known | mishaps.elsewhere).values())
        assert wins(offline(last.do("mend"))) == truth, seed
        assert len(forms.whole_book()[0]) == truth.total(), seed
    assert min(checked["right"], checked["incomplete"]) > checked.total() / 10

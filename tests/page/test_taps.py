"""A double tap does one thing. These taps land on a spot, whatever has come under it."""

import pytest

from ..support.deals import ANNA_4, BEPPE_4
from .phone import UNHURRIED

# Holds the shields still and winds them on by hand, so that a busy machine cannot stretch the gap.
HOLD = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const motion = animate.apply(this, given);
    motion.pause();
    return motion;
  };
}"""
WIND = """(gap) => document.querySelectorAll(".shield").forEach((shield) => {
  shield.getAnimations()[0].currentTime = gap;
})"""


@pytest.fixture
def phone(new_phone):
    return new_phone(shielded=True)


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(phone, target, gap=300):
    x, y = middle(target)
    phone.page.evaluate(UNHURRIED)
    phone.page.evaluate(HOLD)
    phone.page.touchscreen.tap(x, y)
    phone.page.evaluate(WIND, gap)
    phone.page.touchscreen.tap(x + 4, y - 3)


@pytest.mark.parametrize(("gap", "sevens"), [(80, ""), (300, ""), (400, "3")])
def test_a_key_answers_one_question(phone, forms, gap, sevens):
    phone.open(forms.start()).key(23)
    twice(phone, phone.page.locator(".keys [data-value='3']"), gap)
    assert (phone.values("diamonds")[0], phone.values("sevens")[0]) == ("3", sevens)


@pytest.mark.quick
def test_a_double_tap_is_one_scopa_but_the_grids_plus_counts_each_tap(phone, forms):
    phone.open(forms.start())
    twice(phone, phone.page.locator("[data-cell=scopas-0]"), gap=120)
    assert phone.values("scopas") == ["1", "0"]
    phone.key(23)
    twice(phone, phone.page.locator("[data-cell=scopas-0]"), gap=80)
    assert phone.values("scopas") == ["3", "0"]


def test_save_does_not_skip_the_win_and_undo_is_not_undone(phone, forms):
    phone.open(game := forms.start(target=4)).enter(ANNA_4)
    twice(phone, phone.control("Save round"))
    phone.sees("Anna wins")
    twice(phone, phone.control("Undo"))
    phone.sent()
    assert (forms.points(game), forms.json("evening.json")["games"]) == ([], [1])
    assert (phone.values("settebello"), phone.asked()) == (["", ""], None)


def test_what_another_phone_brings_under_the_finger_ignores_the_tap(phone, forms):
    phone.open(game := forms.start()).enter(BEPPE_4)
    phone.page.evaluate(HOLD)
    forms.play(game, ANNA_4)
    choice = phone.page.get_by_role("button", name="Clear mine")
    choice.scroll_into_view_if_needed()
    phone.page.touchscreen.tap(*middle(choice))
    phone.sees("The score has moved on")
    twice(phone, choice)
    assert (phone.values("scopas"), phone.asked()) == (["0", "0"], "cards-0")


def test_a_form_that_has_been_sent_is_not_sent_again(phone, forms):
    forms.finished()
    page = phone.open("players/1/edit").page
    send = """() => {
      const submit = new SubmitEvent("submit", { bubbles: true, cancelable: true });
      return document.querySelector("main form").dispatchEvent(submit);
    }"""
    page.wait_for_load_state()
    assert [page.evaluate(send) for _ in range(2)] == [True, False]

"""The whole of it: a wheel under gunicorn, behind nginx, and phones in Spanish and French."""

from playwright.sync_api import expect

from ..support.deals import ANNA_4, BEPPE_4
from ..support.hosting import Workers, proxy, spare_port
from .phone import HOST


def test_an_evening_of_escoba_and_a_french_club(installed_wheel, new_phone, tmp_path, request):
    origin = f"https://{HOST}:{(port := spare_port())}"
    host = Workers(tmp_path, "gunicorn", origin, PYTHONPATH=str(installed_wheel)).start()
    request.addfinalizer(host.kill)
    ana, isabel, zoe = (new_phone(locale=locale) for locale in ("es-ES", "es-MX", "fr-FR"))

    def start_a_scorebook(phone, label):
        phone.page.goto(origin)
        phone.press(label)
        phone.page.wait_for_selector(".players")
        phone.home = phone.page.url.split("table")[0]
        phone.wait_until_kept()

    with proxy("nginx", tmp_path, port, to=host.port):
        start_a_scorebook(ana, "Empezar una libreta")
        ana.sees("Escoba, a 21")
        ana.seat("Ana", "Isabel")
        ana.tap(".actions .button")
        ana.play(ANNA_4, ANNA_4)
        isabel.home = ana.open("invite").page.locator("#link").inner_text()
        isabel.open().sees_totals(8, 0)

        start_a_scorebook(zoe, "Créer un carnet")
        zoe.seat("Zoé", "Yann")
        zoe.tap(".actions .button")
        zoe.play(BEPPE_4)
        zoe.sent()
        ana.page.goto(zoe.home)
        ana.sees_totals(0, 4)
        ana.wait_until_kept()

        host.stop()
        ana.press("Menú", "Ana, Isabel")
        ana.play(BEPPE_4, ANNA_4, ANNA_4, ANNA_4)
        ana.page.reload()
        ana.play(ANNA_4)
        ana.sees("Gana Ana")
        host.start()
        isabel.sees_totals(24, 4)

        ana.page.goto(origin)
        expect(ana.page.locator(".scorebook .line b")).to_have_text(["Ana, Isabel", "Yann, Zoé"])
        ana.choose("Yann")
        ana.sees_totals(0, 4)
    assert ana.home.split("/")[-2] not in host.log.read_text()

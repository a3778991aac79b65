"""Saving a file and importing it, as a player does."""

from ..support.deals import ANNA_4, BEPPE_4


def save_a_backup(phone):
    phone.wait_for_the_whole_book()
    with phone.page.expect_download() as saved:
        phone.press("More", "Save a backup")
    return saved.value.path()


def import_file(phone, file):
    phone.open("import").page.set_input_files("#file", file)
    phone.press("Import")


def test_the_summary_leads_to_the_question_and_the_answer_settles_it(
    new_phone, server, forms, tmp_path
):
    game = forms.finished()
    (export := tmp_path / "export.json").write_bytes(forms.get("export.json").content)
    forms.post(f"{game}/rounds/1", BEPPE_4)
    backup = save_a_backup(new_phone().open("table#evening"))
    server.empty()
    phone = new_phone()
    for file in (export, backup):
        import_file(phone, file)
        phone.sees("What came in")
    phone.tap("a.line")
    phone.sees("From an export")
    phone.press("Keep this sheet")
    phone.sees("Beppe wins")
    phone.sent()
    assert forms.json("evening.json")["games_won"] == {"Beppe": 1, "Anna": 0}


def test_the_demo_leaves_nothing_on_a_phone_and_its_backup_is_refused(new_phone, serve, forms):
    visitor = new_phone(host="localhost", computer=serve(None, "demo")).open()
    visitor.play(ANNA_4)
    visitor.press("Menu", "New game", "Start the game")
    visitor.open("table#menu")
    with visitor.page.expect_download() as saved:
        visitor.press("Save a backup")
    visitor.press("Data and link")
    visitor.sees("An export")
    stored = visitor.page.evaluate("""async () => [
        Object.keys(localStorage), await indexedDB.databases(), await caches.keys(),
        await navigator.serviceWorker.getRegistrations(),
    ].flat().length""")
    assert stored == 0
    cookies = visitor.page.context.cookies()
    assert [one["expires"] for one in cookies if "demo" in one["name"]] == [-1]
    import_file(phone := new_phone(), saved.value.path())
    phone.sees("saved in the demo")
    assert forms.roster() == []

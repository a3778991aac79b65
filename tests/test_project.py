"""The package, its layers and its docs."""

import ast
import os
import re
import site
import subprocess
import sys
import tomllib

import pytest
from babel.messages.pofile import read_po

from scorekeeper import cli
from scorekeeper.exchange import reader
from scorekeeper.web import assets

from .support import ROOT
from .support.clients import soup


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's data folder the Linux way")
@pytest.mark.slow
def test_the_wheel_serves_every_page_and_keeps_data_in_the_users_folder(
    installed_wheel, serve, tmp_path
):
    # With -S the libraries are found, but not the checkout that a .pth file among them names.
    path = os.pathsep.join([str(installed_wheel), *site.getsitepackages()])
    environment = os.environ | {"PYTHONPATH": path, "XDG_DATA_HOME": str(tmp_path / "home")}
    command = (sys.executable, "-S", installed_wheel / "bin/scorekeeper")
    forms = serve(None, command=command, env=environment, cwd=tmp_path).forms()
    forms.finished()
    forms.start(rules="cirulla")

    seen, waiting = set(), {"evening"}
    while waiting:
        seen.add(url := waiting.pop())
        reply = forms.get(url)
        assert reply.status_code in (200, 303), url
        for tag in (
            soup(reply).select("[href], [src]") if "html" in reply.headers["Content-Type"] else ()
        ):
            link = (tag.get("href") or tag["src"]).split("#")[0]
            waiting |= {link} - seen if link.startswith("/") else set()
    ends = {url.rsplit("/", 1)[-1] for url in seen}
    assert ends >= {"new", "table", "invite", "import", "desk.css", "icon.svg"}
    for code, word in (("es", "Clasificación"), ("fr", "Classement"), ("it", "Classifica")):
        assert word in forms.get("table", headers={"Accept-Language": code}).text
    assert (tmp_path / "home/scorekeeper/scorekeeper.db").exists()


@pytest.mark.parametrize(
    ("layer", "may_use"),
    [
        ("scoring", set()),
        ("storage", {"scoring", "platformdirs", "sqlite_utils"}),
        ("exchange", {"scoring", "storage", "babel"}),
    ],
)
def test_imports_run_one_way(layer, may_use):
    used = set()
    for path in (ROOT / "scorekeeper" / layer).rglob("*.py"):
        depth = len(path.relative_to(ROOT / "scorekeeper").parts)  # dots that leave the layer
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                used |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level in (0, depth):
                used.add((node.module or "scorekeeper").split(".")[0])
    assert used - sys.stdlib_module_names == may_use


def test_every_message_of_the_script_reaches_its_catalog():
    """Babel misses a `say` that is inside another's values."""
    said = re.findall(r'\bsay(?:N|Of)?\("(.*?)"', assets.text_of("table.js"))
    assert len(said) > 200
    with (ROOT / "scorekeeper/translations/it/LC_MESSAGES/messages.po").open("rb") as po:
        catalog = read_po(po)
    assert [text for text in said if text not in catalog] == []


def test_only_the_pages_own_scripts_touch_the_browser():
    browser = r"(?<![.\w])(document|window|location|history|navigator|localStorage)[.[]\w"
    for path in (ROOT / "static").rglob("*.js"):
        if path.parent.name != "page":
            assert not re.search(rf"{browser}|/page/", path.read_text("utf-8")), path


def test_no_dependency_is_for_some_platforms_only():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert not [name for name in project["dependencies"] if ";" in name]


def test_every_command_and_option_is_documented():
    doc = (ROOT / "docs/interface.md").read_text("utf-8")
    for name, command in cli.main.commands.items():
        assert re.search(rf"scorekeeper \[?{name}", doc)
        for parameter in command.params:
            assert parameter.opts[0] in doc
            assert (parameter.envvar or "") in doc


def example(doc, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / doc).read_text("utf-8"), re.DOTALL)[1]


def test_the_documented_export_imports():
    [evening] = reader.read(example("docs/data.md", "json").encode()).evenings
    assert evening.games[0].result.totals == (3, 1)


def test_the_documented_program_saves_a_round(server):
    server.forms().start()
    program = example("docs/interface.md", "python")
    program = program.replace("http://localhost:8021/b/<key>/", server.origin + server.path)
    direct = os.environ | {"no_proxy": "*"}
    assert subprocess.check_output([sys.executable, "-c", program], env=direct).strip() == b"[4, 0]"

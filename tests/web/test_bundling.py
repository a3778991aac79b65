"""Bundling, minifying and shortening leave the scripts as they were."""

import subprocess

import pytest
import rjsmin
import tree_sitter_javascript
from tree_sitter import Language, Parser

from scorekeeper.web import assets, bundling
from scorekeeper.web.shortening import shortened

from ..support import ROOT
from ..support.node import NODE


def test_each_module_keeps_its_own_scope_in_the_bundled_script(tmp_path):
    private = "function score() { return %d; }\nexport const %s = () => score();\n"
    (tmp_path / "one.js").write_text(private % (1, "one"))
    (tmp_path / "two.js").write_text(private % (2, "two"))
    imports = 'import { one } from "./one.js";\nimport { two } from "./two.js";\n'
    (tmp_path / "main.js").write_text(imports + "console.log([one(), two()].join());")
    script = bundling.bundled_script(tmp_path / "main.js")
    assert subprocess.check_output([NODE, "-"], input=script, text=True).strip() == "1,2"


def test_two_modules_cannot_export_one_name(tmp_path):
    (tmp_path / "one.js").write_text("export function same() {}\n")
    (tmp_path / "main.js").write_text('import {} from "./one.js";\nexport const same = 1;\n')
    with pytest.raises(ValueError, match="same"):
        bundling.bundled_script(tmp_path / "main.js")


def syntax(script):
    """Each node of its tree but the comments, in order: its depth, its kind, and a leaf's text."""
    root = Parser(Language(tree_sitter_javascript.language())).parse(script.encode()).root_node
    assert not root.has_error
    found, waiting = [], [(0, root)]
    while waiting:
        depth, node = waiting.pop()
        if node.type != "comment":
            found.append((depth, node.type, None if node.children else node.text))
            waiting += [(depth + 1, child) for child in reversed(node.children)]
    return found


@pytest.mark.parametrize("name", assets.SCRIPTS)
def test_minifying_leaves_a_scripts_syntax_tree_as_it_was(name):
    whole = bundling.bundled_script(ROOT / "static/page" / name)
    assert syntax(rjsmin.jsmin(whole)) == syntax(whole)


@pytest.mark.parametrize("trap", ["f = () => /a b, c/;", "f(`${g(`a , b`)}`);"])
def test_the_trees_show_what_the_minifier_is_known_to_get_wrong(trap):
    assert syntax(rjsmin.jsmin(trap)) != syntax(trap)


@pytest.mark.parametrize(
    "script",
    [
        "const width = 2; console.log({ width }, { width: 3 }.width, `${width} width`)",
        "const { top: left = 1, size = left, ...rest } = { more: 2 }; console.log(size, rest)",
        "{ const Math = 1; console.log(Math) } console.log(Math.max(1, 2))",
        "function score(score) { return score } console.log(score(4))",
        "const a = 1, b = (b, c = a) => [a, b, c]; console.log(b(2))",
        "{ var shared = 5 } { const own = 1; console.log(shared, own) }",
        "for (const [side, ...rest] of [[1, 2]]) for (let n = 0; n < side; n++) console.log(rest)",
        "let side; for (side of [1]); try { throw side } catch (error) { console.log(error) }",
        "class Pad { keys = 2; of(keys) { return keys * this.keys } } console.log(new Pad().of(3))",
        "class Pad { #keys = 2; keys = 3; #of() { return this.#keys } n = this.#of() + this.keys }"
        " console.log(new Pad().n)",
        "let left, right; ({ left, right = 2 } = { left: 1 }); console.log(left, right)",
    ],
)
def test_short_names_leave_a_scripts_meaning_as_it_was(script):
    short = shortened(script)
    before, after = (subprocess.check_output([NODE, "-e", one]) for one in (script, short))
    assert (after, short != script) == (before, True)


def test_the_page_is_the_same_at_every_start(serve, tmp_path, monkeypatch):
    """Else its weight would vary too."""
    pages = set()
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        server = serve(tmp_path)
        pages.add(server.forms().get("table").text)
        server.kill()
    assert len(pages) == 1

"""Making the scripts and styles small, when first needed. The sources need no build step."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from gettext import NullTranslations
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\* as )?(\w+|\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_SAID = re.compile(r'\b(say[A-Za-z]*\(\s*)("[^"]+")(?:,\s*("[^"]+"))?')
_COMMENTS = re.compile(r"^ */\*.*?\*/|^ *//.*?$|^ +", re.MULTILINE | re.DOTALL)

# In a process of its own: the minifier reserves more memory than a small host may allow.
_MINIFY = """import json, sys, minify
kind = lambda name: "text/css" if name.endswith(".css") else "text/javascript"
json.dump({n: minify.string(kind(n), text) for n, text in json.load(sys.stdin).items()}, sys.stdout)
"""


def joined(path: Path, catalog: NullTranslations) -> str:
    """A module and all that it imports as one script, with its messages translated.

    Fetched one by one, the modules would cost several round trips and twice the bytes.
    """

    def translated(found: re.Match[str]) -> str:
        one, many = (text and json.loads(text) for text in found.group(2, 3))
        forms = [catalog.ngettext(one, many, n) for n in (1, 2)] if many else [catalog.gettext(one)]
        return found[1] + json.dumps(forms, ensure_ascii=False)[1:-1]

    modules: dict[Path, str] = {}
    _add_module(path.resolve(), modules)
    return f'"use strict";(()=>{{\n{_SAID.sub(translated, "".join(modules.values()))}}})()'


def _add_module(path: Path, modules: dict[Path, str]) -> str:
    """Each is a function with its own scope, after those that it imports. Returns its name."""

    def linked(found: re.Match[str]) -> str:
        imported = _add_module((path.parent / found[2]).resolve(), modules)
        return f"const {found[1].replace(' as ', ': ')} = {imported};"

    if path not in modules:
        source = _IMPORT.sub(linked, path.read_text("utf-8"))
        exports = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", source)
        modules[path] = (
            f"const ${len(modules)} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        )
    return f"${list(modules).index(path)}"


def minified(sources: Mapping[str, str]) -> dict[str, str]:
    """By file name. Where the minifier is not installed, only comments and indents go."""
    command = [sys.executable, "-P", "-c", _MINIFY]
    try:
        output = subprocess.check_output(
            command, input=json.dumps(sources).encode(), stderr=subprocess.DEVNULL, timeout=60
        )
        return dict(json.loads(output))
    except (OSError, subprocess.SubprocessError, ValueError):
        return {name: _COMMENTS.sub("", text) for name, text in sources.items()}

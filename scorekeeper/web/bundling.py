"""Bundling the scripts, and the styles, when they are first needed. There is no build step.

Fetched one by one, they would cost several round trips and twice the bytes, and plain HTTP could
not keep them as a whole for when the computer is away.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (?:\* as )?(\w+|\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def bundled_script(path: Path) -> str:
    """A module and all that it imports. Each keeps its own scope."""
    modules: dict[Path, str] = {}
    _add_module(path.resolve(), modules)
    return f'"use strict";(() => {{\n{"".join(modules.values())}}})()'


def bundled_styles(path: Path) -> str:
    """A style sheet, with each `@import` replaced by the file that it names."""
    source = path.read_text("utf-8")
    return _CSS_IMPORT.sub(lambda found: bundled_styles(path.parent / found[1]), source)


def _add_module(path: Path, modules: dict[Path, str]) -> str:
    """Add it after those that it imports. Returns the name of the constant with its exports."""

    def linked(found: re.Match[str]) -> str:
        imported = _add_module((path.parent / found[2]).resolve(), modules)
        return f"const {found[1].replace(' as ', ': ')} = {imported};"

    if path not in modules:
        source = _IMPORT.sub(linked, path.read_text("utf-8"))
        exports = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", source)
        function = f"() => {{\n{body}return {{ {exports} }};\n}}"
        modules[path] = f"const ${len(modules)} = ({function})();\n"
    return f"${list(modules).index(path)}"

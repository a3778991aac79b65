"""Bundling the scripts, and the styles, when they are first needed. There is no build step.

Fetched one by one, they would cost several round trips and twice the bytes, and plain HTTP could
not keep them as a whole for when the computer is away.
"""

import re
from collections import Counter
from pathlib import Path

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:const (\w+) =|(class|function|async function) (\w+))", re.M)
# Before a closing bracket on the next line. The formatter adds these, and the minifier keeps them.
_LAST_SEPARATOR = re.compile(r",(?=\n *[)\]}])|;(?=\n *})")
_CSS_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def bundled_script(path: Path) -> str:
    """A module and all that it imports. Each is a block, and what it exports is shared by all.

    So no two may export the same name, and an exported function exists only below its own line.
    """
    modules: dict[Path, str] = {}
    _add_module(path.resolve(), modules)
    whole = "".join(f"{{\n{source}}}\n" for source in modules.values())
    names = Counter(found[1] or found[3] for found in _EXPORT.finditer(whole))
    if twice := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"Two modules export {twice}")
    shared = _EXPORT.sub(lambda found: f"var {found[1] or found[3]} = {found[2] or ''}", whole)
    return f'"use strict";(() => {{\n{shared}}})()'


def bundled_styles(path: Path) -> str:
    """A style sheet, with each `@import` replaced by the file that it names."""
    source = path.read_text("utf-8")
    return _CSS_IMPORT.sub(lambda found: bundled_styles(path.parent / found[1]), source)


def _add_module(path: Path, modules: dict[Path, str]) -> None:
    """Add it after those that it imports."""
    if path not in modules:
        source = path.read_text("utf-8")
        for imported in _IMPORT.findall(source):
            _add_module((path.parent / imported).resolve(), modules)
        modules[path] = _LAST_SEPARATOR.sub("", _IMPORT.sub("", source))

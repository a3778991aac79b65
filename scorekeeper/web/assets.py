"""Styles, scripts and pictures: in a page, or served so that browsers keep them for good."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

import rcssmin
import rjsmin
from flask import Flask, Response, abort, g, request
from markupsafe import Markup

from . import bundling
from .shortening import shortened

KEEP = "private, max-age=31536000, immutable"
# Fixed here because Windows takes its types from the registry, where .js may be text/plain.
TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
SCRIPTS = ("table.js", "desk.js", "front.js", "list.js", "handover.js", "worker.js")
STYLES = ("table.css", "desk.css")
_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(name: str) -> Path:
    """A top-level folder of a checkout, which a wheel carries inside the package."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def text_of(name: str) -> str:
    """A script or a style sheet, as it is sent."""
    if name in SCRIPTS:
        return shortened(rjsmin.jsmin(bundling.bundled_script(bundled("static") / "page" / name)))
    return str(rcssmin.cssmin(bundling.bundled_styles(bundled("static") / "styles" / name)))


def inline(name: str, text: str = "") -> Markup:
    """A script or style element that holds this file, and that the page's policy allows."""
    text = text or text_of(name)
    tag = "script" if name in SCRIPTS else "style"
    g.setdefault("inlined", []).append((tag, b64encode(sha256(text.encode()).digest()).decode()))
    return Markup(f"<{tag}>{text}</{tag}>")


def inlined() -> dict[str, str]:
    """What `inline` adds to the policy, for each kind of element."""
    found = g.get("inlined", ())
    return {
        tag: "".join(f" 'sha256-{digest}'" for its, digest in found if its == tag)
        for tag in ("script", "style")
    }


def install(app: Flask) -> None:
    folders = [bundled("static"), bundled("templates"), _PACKAGE]
    paths = sorted(path for folder in folders for path in folder.rglob("*"))
    sources = (
        path.read_bytes() for path in paths if path.suffix in (*TYPES, ".html", ".mo", ".py")
    )
    release = sha256(b"".join(sources)).hexdigest()[:8]
    pictures = {path.name: path for path in paths if path.suffix in (".png", ".svg")}

    @app.get("/static/<version>/<filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in (*pictures, *SCRIPTS, *STYLES):
            abort(404)
        content = pictures[filename].read_bytes() if filename in pictures else text_of(filename)
        cache = KEEP.replace("private", "public") if version == release else "no-store"
        mimetype = TYPES[Path(filename).suffix]
        return Response(content, mimetype=mimetype, headers={"Cache-Control": cache})

    def asset(filename: str) -> str:
        return f"{request.script_root}/static/{release}/{filename}"

    app.add_template_global(asset)
    app.extensions.update(asset=asset, release=release)

"""Styles, scripts and pictures: in a page, or served so that browsers keep them for good."""

import gettext
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, g, request
from markupsafe import Markup

from . import scripts

KEEP = "private, max-age=31536000, immutable"
# Fixed here because Windows takes its types from the registry, where .js may be text/plain.
TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
SCRIPTS = ("table.js", "book.js", "handover.js", "picture.js", "worker.js")
_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(name: str) -> Path:
    """A top-level folder of a checkout, which a wheel carries inside the package."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


@cache
def texts(language: str) -> dict[str, str]:
    """Every script and style sheet by name, as it is sent."""
    folder = bundled("static")
    catalog = gettext.translation("messages", _PACKAGE / "translations", [language], fallback=True)
    styles = {path.name: path.read_text("utf-8") for path in folder.glob("*.css")}
    return scripts.minified(styles | {n: scripts.joined(folder / n, catalog) for n in SCRIPTS})


def inline(*names: str, language: str = "en") -> Markup:
    """A script or style element that holds these files, and that the page's policy allows."""
    text = "".join(texts(language)[name] for name in names)
    tag = "script" if names[0] in SCRIPTS else "style"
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
        picture = pictures.get(filename)
        content = picture.read_bytes() if picture else texts("en").get(filename) or abort(404)
        cache = KEEP.replace("private", "public") if version == release else "no-store"
        mimetype = TYPES[Path(filename).suffix]
        return Response(content, mimetype=mimetype, headers={"Cache-Control": cache})

    def asset(filename: str) -> str:
        return f"{request.script_root}/static/{release}/{filename}"

    app.add_template_global(asset)
    app.extensions.update(asset=asset, release=release)

"""Static files, served under a hash of their contents so that browsers can keep them for good."""

import hashlib
from pathlib import Path

from flask import Flask, Response, abort, request

# Fixed here because Windows takes its types from the registry, where .js may be text/plain.
TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}


def bundled(name: str) -> Path:
    """A top-level folder of a checkout, which a wheel carries inside the package."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def install(app: Flask) -> None:
    paths = sorted(path for path in bundled("static").iterdir() if path.suffix in TYPES)
    files = {path.name: (path.read_bytes(), TYPES[path.suffix]) for path in paths}
    # One hash for the folder, so that the scripts can import each other by plain names.
    current = hashlib.sha256(b"".join(content for content, _ in files.values())).hexdigest()[:8]

    @app.get("/static/<version>/<filename>")
    def static(version: str, filename: str) -> Response:
        content, mimetype = files.get(filename) or abort(404)
        cache = "public, max-age=31536000, immutable" if version == current else "no-store"
        return Response(content, mimetype=mimetype, headers={"Cache-Control": cache})

    def asset(filename: str) -> str:
        return f"{request.script_root}/static/{current}/{filename}"

    app.add_template_global(asset)
    app.extensions["asset"] = asset

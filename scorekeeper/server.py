"""Running the app under waitress."""

import errno
import logging
import os
import signal
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from .web.errors import HideKeys
from .web.transfer import IMPORT_BYTES


class CannotListen(Exception):
    """The text is one line for whoever runs the server."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is already in use, perhaps by another Scorekeeper."
                " Stop that, or choose another port with --port."
            ) from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CannotListen(f"Cannot listen on {host}, port {port}: {reason}.") from error


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    # Hosted, the proxy names the visitor. At home the app must see any proxy's headers,
    # or a tunnel's visitors would look like the computer's own browser.
    proxy: dict[str, Any] = (
        {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
        if app.config.get("PUBLIC_URL")
        else {"clear_untrusted_proxy_headers": False}
    )
    logging.getLogger("waitress").addFilter(HideKeys())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    create_server(
        app,
        sockets=[listener],
        # Each phone keeps a connection or two open. Windows can watch only 512 sockets.
        connection_limit=500 if os.name == "nt" else 900,
        asyncore_use_poll=True,
        max_request_body_size=2 * IMPORT_BYTES,
        ident="",
        **proxy,
    ).run()

"""Running the app under waitress."""

import ctypes
import errno
import gc
import logging
import os
import platform
import signal
import socket
import sys
from contextlib import suppress
from typing import Any, cast

from flask import Flask
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from .web import turns
from .web.errors import NOT_RECEIVED, HideKeys
from .web.transfer import IMPORT_BYTES

if sys.platform != "win32":
    import resource

_M_ARENA_MAX = -8


class CannotListen(Exception):
    """The text is one line for whoever runs the server."""


class _Body(OverflowableBuffer):
    """With no room to keep a large body, it reads on to the end, so that it can be answered."""

    def __init__(self, overflow: int, headers: dict[str, str]) -> None:
        super().__init__(overflow)
        self._headers, self._mark = headers, NOT_RECEIVED.upper().replace("-", "_")

    def append(self, s: bytes) -> None:
        try:
            if self._mark not in self._headers:
                super().append(s)
        except OSError:
            self._headers[self._mark] = "1"
            with suppress(OSError):
                self.close()
            self.buf, self.strbuf = None, b""


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow, cast("dict[str, str]", self.headers))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.getaddrinfo(host, port, family)  # first, since each system numbers its errors anew
        both = host == "::" and socket.has_dualstack_ipv6()  # phones are given an IPv4 link
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        code = None if isinstance(error, socket.gaierror) else getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is already in use, perhaps by another Scorekeeper."
                " Stop that, or choose another port with --port."
            ) from error
        if code in (None, errno.EADDRNOTAVAIL):
            raise CannotListen(
                f"{host} is not an address of this computer. Check --host, or leave it out."
            ) from error
        raise CannotListen(
            f"Cannot listen on {host}, port {port}: {os.strerror(code or 0)}."
        ) from error


def _most_connections() -> int:
    """Each phone keeps one or two open. Past the limit of open files, waitress would spin."""
    if sys.platform == "win32":
        return 500  # it can watch only 512 sockets
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= files < 2048:  # macOS starts at 256
        files = 2048 if most == resource.RLIM_INFINITY else min(2048, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return min(900, (files - 32) // 2) if files > 0 else 900  # an upload takes a second file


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
    # A thread that is busy with a whole scorebook gives way to the tables five times as often.
    sys.setswitchinterval(0.001)
    gc.set_threshold(50_000)  # at the usual 700, collecting takes a quarter of the standings' time
    if platform.libc_ver()[0] == "glibc":  # or it reserves 64 MB for each thread
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    HTTPChannel.parser_class = _Parser

    create_server(
        app,
        sockets=[listener],
        connection_limit=_most_connections(),
        asyncore_use_poll=True,
        max_request_body_size=2 * IMPORT_BYTES,
        threads=turns.THREADS,
        outbuf_overflow=sys.maxsize,  # a reply is in memory already, so it needs no temporary file
        ident="",
        **proxy,
    ).run()

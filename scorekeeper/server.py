"""Running the app under waitress."""

import errno
import logging
import os
import signal
import socket
import sys
import threading

from flask import Flask
from waitress.server import create_server

from .web import turns
from .web.access import FORM_BYTES
from .web.desk.imports import IMPORT_BYTES

if sys.platform == "win32":
    import ctypes

    @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ulong)
    def _on_console_event(event: int) -> bool:
        """Windows ends the process as soon as this returns from the closing of its window."""
        if event == 2:  # CTRL_CLOSE_EVENT
            signal.raise_signal(signal.SIGINT)
            threading.main_thread().join(4)
        return False
else:
    import resource


class CannotListen(Exception):
    """The text is one line for whoever runs the server."""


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


def _stop_in_order_when_told() -> None:
    """Each of these then acts as Ctrl-C does, and so brings the daily copy up to date."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _on_hangup)


def _on_hangup(*_: object) -> None:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # both the terminal and its shell send one
    raise KeyboardInterrupt


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C, SIGTERM, or the closing of the terminal."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    _stop_in_order_when_told()
    # Each row from SQLite waits this long for a thread that is busy with an import. At the usual
    # 5 ms, a neighbour's save waits for most of the import.
    sys.setswitchinterval(0.0005)
    create_server(
        app,
        sockets=[listener],
        connection_limit=_most_connections(),
        asyncore_use_poll=True,
        max_request_body_size=2 * IMPORT_BYTES,
        threads=turns.THREADS,
        # Anyone can send a request, and it is read whole before its key is looked at. So only as
        # much as play needs waits in memory, and the rest in the temporary folder.
        max_request_header_size=FORM_BYTES,
        inbuf_overflow=2 * FORM_BYTES,
        outbuf_overflow=sys.maxsize,  # or a full temporary folder would cut an export short
        ident="",
        clear_untrusted_proxy_headers=False,  # the app knows whether it is behind a proxy
    ).run()

"""The addresses at which phones can reach this server."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Adapters for containers, virtual machines and VPNs, which a phone on the Wi-Fi rarely reaches.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt)"
    r"|virtual|vpn|tunnel|wireguard|tailscale|zerotier|hyper-v",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.lower() == "localhost" or host.lower().endswith(".localhost")
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def phone_hosts(listening_on: str) -> list[str]:
    """Likeliest first, and looked up afresh: the router may have given us another address."""
    if listening_on not in EVERY_INTERFACE:
        return [] if is_loopback(listening_on) else [listening_on]
    ranked, usual = [], _default_route()
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for ip in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ip_address(ip)
            if not address.is_loopback and not address.is_link_local:
                homely = not address.is_private, not ip.startswith("192.168.")
                ranked.append((virtual, ip != usual, not _is_plugged_in(ip), *homely, ip))
    hosts = [ip for *_, ip in sorted(ranked)]
    if hosts:  # the name outlives a change of address, on networks that resolve it
        hosts.append(f"{_local_name().split('.')[0].lower()}.local")
    return list(dict.fromkeys(hosts))


def _default_route() -> str:
    """Our address towards the outside. Connecting a UDP socket chooses it, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for documentation, so on nobody's own network
        return str(probe.getsockname()[0])
    return ""


def _is_plugged_in(ip: str) -> bool:
    """Windows goes on listing an unplugged adapter's address, but lets nothing listen on it."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((ip, 0))
        return True
    return False


def _local_name() -> str:
    if sys.platform == "darwin":  # where the host name may be one that the router gave it
        with suppress(OSError, subprocess.SubprocessError):
            command = ["scutil", "--get", "LocalHostName"]
            return subprocess.check_output(command, text=True, timeout=5).strip()
    return socket.gethostname()


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_public_url(url: str) -> str:
    """The URL as browsers will write it in Referer, with no trailing slash."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in ("http", "https") or parts.path.strip("/") or parts.query:
        raise ValueError(
            f"The public URL must look like https://scopa.example.org, with no path, not {url!r}."
        )
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" if usual else f"{parts.scheme}://{host}:{port}"

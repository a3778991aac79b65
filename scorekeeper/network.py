"""The addresses at which phones can reach this server."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Adapters for containers, virtual machines and VPNs, which a phone on the Wi-Fi rarely reaches.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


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
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name or "vpn" in name
        for ip in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ip_address(ip)
            if not address.is_loopback and not address.is_link_local:
                ranked.append((virtual, not address.is_private, not ip.startswith("192.168."), ip))
    hosts = [ip for *_, ip in sorted(ranked)]
    if hosts:  # the name outlives a change of address, on networks that resolve it
        hosts.append(socket.gethostname().split(".")[0].lower() + ".local")
    return list(dict.fromkeys(hosts))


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

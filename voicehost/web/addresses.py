"""Finds the address at which phones can reach this machine, and opens ports. Nothing connects outward."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

from voicehost.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
_NOT_THE_HOUSE = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|podman|cni|u?tun|tap|wg|zt|ppp)|tailscale|vpn|virtual|vmware",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)
# The addresses that Windows, macOS and NetworkManager give themselves. Virtual machines have bridges with others.
_HOTSPOT = re.compile(r"Wi-Fi Direct.* 192\.168\.137\.1$|^bridge\d+ 192\.168\.[23]\.1$|^(wl|ap).* 10\.42\.\d+\.1$")


def interfaces() -> list[tuple[str, str]]:
    """Each interface's name with one of its IPv4 addresses."""
    return [(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]


def house_address(found: Iterable[tuple[str, str]]) -> str:
    """The address that is likeliest to be on the phones' Wi-Fi: this computer's own hotspot, or else the home's."""

    def merit(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        is_hotspot = bool(_HOTSPOT.search(f"{name} {address}"))
        return (
            is_hotspot,
            not _NOT_THE_HOUSE.search(name),
            IPv4Address(address).is_private,
            bool(_WIRELESS.search(name)),
        )

    usable = [each for each in found if not (IPv4Address(each[1]).is_loopback or IPv4Address(each[1]).is_link_local)]
    if not usable:
        raise UserError("Phones cannot join, as this computer is on no network. Join their Wi-Fi, or start a hotspot.")
    return max(usable, key=merit)[1]


def checked_address(address: str) -> str:
    try:
        if not IPv4Address(address).is_unspecified:
            return address
    except ValueError:
        pass
    own = ", ".join(ip for _, ip in interfaces())
    raise UserError(f'--address must be one of this computer\'s IPv4 addresses ({own}), not "{address}".')


def listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        reason = str(error.strerror or error).partition(" (while")[0].rstrip(".")
        raise UserError(f"Cannot listen on {address}:{port}: {reason}. Choose another --port or --address.") from error


def listen_locally(port: int | None, insist: bool) -> socket.socket:
    """With no port asked for, the usual one if it is free, so that a TV's bookmark lasts."""
    try:
        return listen(LOOPBACK, USUAL_PORT if port is None else port)
    except UserError:
        if insist:
            raise
        return listen(LOOPBACK, 0)

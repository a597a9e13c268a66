"""Who may see and do what: the room's code, the host's token and one token for each seat."""

import re
import secrets
from dataclasses import dataclass, field, replace

# Typed on a TV's remote, so no two signs look alike. Without vowels, no code spells a word.
_CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ3479"
_CODE_LENGTH = 12  # 54 bits


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))


def _new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Keys:
    """Plain data. A server started with an earlier one's keys lets every page back in where it was."""

    port: int | None = None
    code: str = field(default_factory=_new_code, repr=False)
    host: str = field(default_factory=_new_token, repr=False)
    seats: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # each name with its token

    @property
    def taken(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.seats)

    @property
    def spaced_code(self) -> str:
        return " ".join(re.findall("....", self.code))

    def opens_room(self, code: str) -> bool:
        return _same(re.sub(r"[\s-]", "", code).upper(), self.code)

    def is_host(self, token: str) -> bool:
        return _same(token, self.host)

    def seat_of(self, token: str) -> str | None:
        return next((name for name, own in self.seats if _same(token, own)), None)

    def token_of(self, name: str) -> str:
        return dict(self.seats)[name]

    def with_seat(self, name: str) -> "Keys":
        return replace(self, seats=(*self.seats, (name, _new_token())))

    def without_seat(self, name: str) -> "Keys":
        return replace(self, seats=tuple(seat for seat in self.seats if seat[0] != name))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())

"""Turns away other sites' requests, and tells browsers to run nothing but our own files."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from voicehost.web.limits import REQUESTS_AT_ONCE, for_each_address


def safety_headers(hosts: Collection[str]) -> list[tuple[str, str]]:
    sockets = " ".join(f"ws://{host}" for host in hosts)  # older Safari does not count these as 'self'
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    )
    return [
        ("content-security-policy", policy),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-cache"),
    ]


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts
        self._requests = for_each_address(REQUESTS_AT_ONCE, 40)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(*refusal, headers={"connection": "close"})(scope, receive, send)

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._requests[address_of(scope)].take():
            return "Too many requests. Wait a moment.", 429
        if host not in self._hosts:  # a site whose name has been pointed at this machine
            return "Open the address that voicehost shows.", 400
        only_reads = scope.get("method") in ("GET", "HEAD")
        if headers.get("origin") != f"http://{host}" and ("origin" in headers or not only_reads):
            return "Only voicehost's own pages may do that.", 403
        return None


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0])

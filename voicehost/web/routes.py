"""The server's few addresses."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from voicehost.errors import UserError
from voicehost.web.guard import address_of
from voicehost.web.hub import Hub
from voicehost.web.limits import GUESSES_AT_ONCE, LONGEST_ORDER, for_each_address
from voicehost.web.requests import Order
from voicehost.web.visit import Visit, json_object

# Not left to `mimetypes`, which on Windows takes a script for plain text if the registry says so.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(hub: Hub, local: bool, files: Mapping[str, bytes]) -> Starlette:
    guesses = for_each_address(GUESSES_AT_ONCE, 0.1)

    async def live(socket: WebSocket) -> None:
        await Visit(socket, hub, local, guesses[address_of(socket.scope)]).run()

    async def order(request: Request) -> Response:
        if not (local and hub.keys.is_host(request.headers.get("authorization", "").removeprefix("Bearer "))):
            return _problem("Only the host may do that. Open the link that the terminal shows.", 403)
        length = request.headers.get("content-length", "")
        if not length.isdigit() or int(length) > LONGEST_ORDER:
            return _problem("That is too long to paste. Add it as a file, with `voicehost wordlists add`.", 413)
        try:
            if (details := json_object(await request.body())) is None:
                raise UserError("An order is a JSON object.")
            hub.post(posted := Order(request.path_params["name"], details))
            return JSONResponse(await asyncio.shield(asyncio.wrap_future(posted.reply)) or {})
        except (UserError, ClientDisconnect) as error:
            return _problem(str(error), 400)

    return Starlette(
        routes=[
            WebSocketRoute("/live", live),
            Route("/host/{name}", order, methods=["POST"]),
            _file_route("/", files["/pages/board.html"], ".html"),
            _file_route("/join", files["/pages/phone.html"], ".html"),
            *(
                _file_route(path, data, Path(path).suffix)
                for path, data in files.items()
                if Path(path).suffix in _TYPES
            ),
        ]
    )


def _file_route(path: str, content: bytes, suffix: str) -> Route:
    async def serve(_: Request) -> Response:
        return Response(content, media_type=_TYPES[suffix])

    return Route(path, serve)


def _problem(text: str, status: int) -> Response:
    return JSONResponse({"problem": text.encode(errors="replace").decode()}, status)

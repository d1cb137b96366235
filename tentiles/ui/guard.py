"""Only this computer's browser, on this server's own page, may talk to the server."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..design import bundle

LARGEST_UPLOAD = 32 << 20
_LARGER = {"/api/open": bundle.LARGEST}  # a download has all its plates in it
_ENVELOPE = 1 << 16  # a form's boundaries and headers


class Guard:
    """The Host check stops DNS rebinding, and the Origin check other sites' pages and sockets."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["X-Frame-Options"] = "DENY"
            await send(message)

        refusal = None
        if scope["type"] != "lifespan":
            refusal = self._refusal(
                Headers(scope=scope), _LARGER.get(scope["path"], LARGEST_UPLOAD)
            )
        if refusal is None:
            await self.app(scope, receive, send_unframed)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send)

    def _refusal(self, headers: Headers, largest: int) -> PlainTextResponse | None:
        host = headers.get("host", "").lower()
        own_origin = f"http://{host}"
        if host not in self.hosts or headers.get("origin", own_origin) != own_origin:
            return PlainTextResponse(
                "This page answers only at the address that tentiles printed.", 403
            )
        if "transfer-encoding" in headers:
            return PlainTextResponse("An upload must state its length.", 411)
        if int(headers.get("content-length", "0")) > largest + _ENVELOPE:
            return PlainTextResponse(f"An upload may have up to {largest >> 20} MiB.", 413)
        return None

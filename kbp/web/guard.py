"""Who may use the page: whoever has the printed address, and only from the page itself."""

import secrets

from flask import Response, abort, redirect, request
from werkzeug.wrappers import Response as Reply

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, browsers would send a null Origin
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self._cookie = f"kbp_{port}"  # cookies ignore ports, and two workspaces may be open at once

    def check(self) -> Reply | None:
        # Another name for this address is a site that has pointed its own name here.
        if (host := request.headers.get("Host")) not in self._hosts:
            abort(403, "This page answers only to 127.0.0.1 and localhost.")
        if request.method not in ("GET", "HEAD") and request.headers.get("Origin") != f"http://{host}":
            abort(403, "Verdicts are taken only from this page itself.")
        if self._is_token(request.args.get("token", "")):
            reply = redirect("/", 303)
            reply.set_cookie(self._cookie, self.token, httponly=True, samesite="Strict")
            return reply
        if request.endpoint != "static" and not self._is_token(request.cookies.get(self._cookie, "")):
            abort(403, "Open the whole address that kbp serve printed, with its token.")
        return None

    def add_headers(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.token.encode())

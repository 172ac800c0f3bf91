"""A cookie that gives the page its token back. Safari clears what scripts store, but not a server's cookies.

It authorises nothing. Only the page's own origin can use this route, since it has no CORS headers and each
change needs a preflight.
"""

import re
from datetime import timedelta

from flask import Response, jsonify, request

from scorpion.api.http.auth import credential_in
from scorpion.api.http.endpoint import without_body
from scorpion.api.http.middleware import ROUTE
from scorpion.refusals import Refusal
from scorpion.store.ids import credential_of
from scorpion.words.sentences import say

SESSION = "/session/token"
SESSION_METHODS = ["POST", "PUT", "DELETE"]

_LIFETIME = timedelta(days=400)  # the most that browsers allow. The page renews it at each visit.


def session() -> Response:
    """POST reads it, since a careless cache might give a GET's reply to everyone."""
    request.environ[ROUTE] = SESSION
    if request.method == "POST":
        token = request.cookies.get(_cookie_name(), "")
        return jsonify(token=token) if credential_of(token) else without_body(204)
    if request.method == "DELETE":
        return _set_cookie("", timedelta())
    if credential_in(request.environ) is None:
        raise Refusal("unauthorized", say("token_needed.player"))
    return _set_cookie(request.headers["Authorization"].split()[-1], _LIFETIME)


def _cookie_name() -> str:
    """Cookies ignore ports, so two servers on one host would replace each other's."""
    port = re.search(r":([0-9]{1,5})$", request.origin or "")
    return f"scorpion-{port[1]}" if port else "scorpion"


def _set_cookie(token: str, lifetime: timedelta) -> Response:
    # The browser's own Origin tells of HTTPS, whatever a proxy says or leaves out.
    schemes = (request.scheme, request.origin or "", request.headers.get("X-Forwarded-Proto", ""))
    secure = any(scheme.startswith("https") for scheme in schemes)
    response = without_body(204)
    # With no path, a browser scopes it to this route's folder, under any prefix.
    response.set_cookie(
        _cookie_name(), token, lifetime, path=None, secure=secure, httponly=True, samesite="Strict"
    )
    return response

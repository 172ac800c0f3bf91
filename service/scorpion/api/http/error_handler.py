"""Answering whatever a request raises with a problem document."""

import orjson
import structlog
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from scorpion.api.http.middleware import CODE, EXTRA_HEADERS, REQUEST_ID
from scorpion.api.http.problems import MEDIA_TYPE, ProblemSchema, document, for_encoded_slash
from scorpion.api.schema.reply_check import BadReply, check_reply
from scorpion.refusals import Refusal
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged
from scorpion.store.redis.connection import STORE_ERRORS, StoreFullError
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import report_damage
from scorpion.words.sentences import say

log = structlog.get_logger()


def answer_error(services: Services, error: Exception) -> Response:
    report_damage(services, error)
    refusal = _as_refusal(error)
    problem = document(refusal)
    check_reply(ProblemSchema, problem)
    request.environ[CODE] = refusal.code
    headers = request.environ[EXTRA_HEADERS]
    if problem["status"] in (429, 503):
        headers.setdefault("Retry-After", "1")
    elif problem["status"] == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, MethodNotAllowed):
        headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return Response(orjson.dumps(problem), problem["status"], content_type=MEDIA_TYPE)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, NotFound):
        nothing_here = Refusal("not_found", say("no_such_path"))
        return for_encoded_slash(request.environ) or nothing_here
    if isinstance(error, MethodNotAllowed):
        return Refusal(
            "method_not_allowed", f"This path takes {', '.join(sorted(error.valid_methods or ()))}."
        )
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return Refusal("bad_request", error.description or error.name)
    request_id = request.environ[REQUEST_ID]
    error = getattr(error, "original_exception", None) or error  # Flask wraps what failed outside a route
    if isinstance(error, STORE_ERRORS):
        log.warning("store_unavailable", request_id=request_id, error=type(error).__name__)
        trouble = "is full" if isinstance(error, StoreFullError) else "is not available"
        return Refusal("unavailable", f"The store {trouble}. Repeat the request, with its Idempotency-Key.")
    if isinstance(error, UnknownFormat):
        log.warning("newer_record", request_id=request_id)
        return Refusal(
            "unavailable", "A newer release wrote this, and this server cannot read it. Try again."
        )
    broken_rule = {"schema": str(error)} if isinstance(error, BadReply) else {}
    log.error("request_failed", request_id=request_id, exc_info=error, **broken_rule)
    fault = "A stored record is damaged" if isinstance(error, Damaged) else "This is a fault in the server"
    return Refusal("internal_error", f"{fault}. The server's log names request {request_id}.")

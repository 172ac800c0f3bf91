"""Replies that are sent as they are made: JSON Lines, and tables as CSV."""

import csv
import io
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain
from typing import Any

from flask import Response, current_app
from marshmallow import Schema, fields

from scorpion.api.http.media import CSV
from scorpion.api.http.routing import Call
from scorpion.api.resources.games.events import Streams
from scorpion.api.schema.fields import instance_of
from scorpion.usecases.upkeep.failures import report_damage

ROWS_A_PIECE = 200

# A spreadsheet may split at a semicolon or a tab, whatever the quotes say, so a cell can begin there too.
# Text that has an apostrophe there already gets one more, so that no two texts give one cell.
_BEFORE_A_FORMULA = re.compile(r"""(^|[;\t])(?=[\s"']*[=+\-@＝＋－＠])""")


def download(call: Call, media: str, pieces: Iterator[bytes], broken_off: bytes) -> Response:
    """It takes one of the caller's places for streams. After a failure, `broken_off` is its last piece."""
    streams: Streams = current_app.extensions["scorpion"]

    def body() -> Generator[bytes, None, None]:
        with streams.place_for(call.client):
            yield next(pieces)
            try:
                yield from pieces
            except Exception as error:
                report_damage(call.services, error)
                yield broken_off  # a proxy may hide that the connection broke
                raise

    rest = body()
    first = next(rest)  # here, so that a refusal is still a problem document
    response = Response(chain([first], rest), mimetype=media)
    response.call_on_close(rest.close)
    return response


def csv_download(call: Call, columns: Sequence[str], pages: Iterable[list[dict[str, Any]]]) -> Response:
    """`pages` hold rows as the JSON has them, and there is at least one."""
    return download(call, CSV, _csv_pieces(columns, pages), b'"INCOMPLETE: the server failed here')


def columns_of(schema: type[Schema], but_for: Sequence[str] = ()) -> list[str]:
    """A field within another is named as `player.name` is."""
    columns = []
    for name, field in instance_of(schema).fields.items():
        inner = columns_of(type(field.schema), but_for) if isinstance(field, fields.Nested) else []
        columns += [] if name in but_for else [f"{name}.{it}" for it in inner] or [name]
    return columns


def _csv_pieces(columns: Sequence[str], pages: Iterable[list[dict[str, Any]]]) -> Iterator[bytes]:
    paths = [column.split(".") for column in columns]
    for number, rows in enumerate(pages):
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerows([] if number else [columns])
        writer.writerows([_cell(reduce(dict.get, path, row)) for path in paths] for row in rows)  # type: ignore[arg-type]
        if text.tell():
            yield text.getvalue().encode("utf-8" if number else "utf-8-sig")  # Excel needs the mark


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    may_run = isinstance(value, str) and not value.isalnum() and _BEFORE_A_FORMULA.search(value)
    return _BEFORE_A_FORMULA.sub(r"\1'", str(value)) if may_run else value

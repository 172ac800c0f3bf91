"""Lists come a page at a time: `limit` and `cursor` in the query, `items` and `next_cursor` in the reply."""

from collections.abc import Iterable, Mapping
from typing import Any

from marshmallow import Schema

from scorpion.api.schema.fields import many, text
from scorpion.api.schema.inputs import Code, Input, Whole, about
from scorpion.words.sentences import say


def paging(cursor_pattern: str = "[0-9]{1,12}", default: int = 50, most: int = 200) -> type[Input]:
    class PageQuery(Input):
        limit = Whole(1, most, load_default=default, metadata=about("How many items at most."))
        cursor = Code(
            cursor_pattern, say("not_a_cursor"), metadata=about("The `next_cursor` of the page before.")
        )

    return PageQuery


def page(items: Iterable[Any], next_cursor: object = None) -> dict[str, Any]:
    return {"items": list(items), "next_cursor": None if next_cursor is None else str(next_cursor)}


def number_in(query: Mapping[str, Any]) -> int | None:
    """A cursor that is a number, if there is one."""
    return int(query["cursor"]) if "cursor" in query else None


def slice_of(items: list[Any], query: Mapping[str, Any]) -> dict[str, Any]:
    """A page of a short list."""
    first = number_in(query) or 0
    end = first + query["limit"]
    return page(items[first:end], end if end < len(items) else None)


def page_of(item: type[Schema], name: str) -> type[Schema]:
    next_cursor = text("Pass it as `cursor` for the next page. Null on the last.", allow_none=True)
    return Schema.from_dict({"items": many(item), "next_cursor": next_cursor}, name=f"{name}Schema")

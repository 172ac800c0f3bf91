"""Checking each reply against its schema before it leaves.

Replies are built as plain dicts and checked by a compiled validator made from the marshmallow schema,
which costs a fraction of dumping them through marshmallow.
"""

from functools import cache
from typing import Any

import jsonschema_rs
from marshmallow import Schema

from scorpion.api.schema.json_schemas import component_name, new_spec


class BadReply(Exception):
    """A fault of ours. It names the rule that was broken, never the value, which may be a hidden card."""


def check_reply(schema: type[Schema], document: Any) -> None:
    validator = _validator(schema)
    if not validator.is_valid(document):
        error = next(validator.iter_errors(document))
        raise BadReply("/".join(map(str, [component_name(schema), *error.schema_path])))


@cache
def _validator(schema: type[Schema]) -> jsonschema_rs.Draft202012Validator:
    spec, converter = new_spec()
    converter.resolve_nested_schema(schema)
    root = {
        "$ref": f"#/components/schemas/{component_name(schema)}",
        "components": spec.to_dict()["components"],
    }
    return jsonschema_rs.Draft202012Validator(root, validate_formats=True)

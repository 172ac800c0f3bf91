"""The client's types against openapi.yaml."""

from pathlib import Path

import pytest
import yaml
from msgspec import Struct, inspect

import scorpion.client
from scorpion.client._record_calls import BoardFilters, DailyBoardFilters
from scorpion.client._tournament_calls import SeriesBoardFilters

SPEC = yaml.safe_load((Path(__file__).parents[2] / "openapi.yaml").read_text())
SCHEMAS = SPEC["components"]["schemas"]
PUBLIC = {name: getattr(scorpion.client, name) for name in scorpion.client.__all__}
STRUCTS = {name: kind for name, kind in PUBLIC.items() if isinstance(kind, type) and issubclass(kind, Struct)}
# One class stands for all of these shapes. Every other class has a schema of its own name.
SHAPES = {
    "Action": ["LegalMove", "Move", "DealTaken", "StepsTaken", "OtherAction"],
    "Change": ["Moved", "Flipped", "Dealt", "Cleared", "Reset"],
    "Deal": ["Deal", "DealName"],
}
PLAIN = {
    "integer": inspect.IntType,
    "number": inspect.FloatType,
    "boolean": inspect.BoolType,
    "string": inspect.StrType,
    "date": inspect.DateType,
    "date-time": inspect.DateTimeType,
    "object": inspect.DictType,
    "null": inspect.NoneType,
}


def choices_in(schema):
    if "anyOf" in schema or "allOf" in schema:
        return [found for inner in schema.get("anyOf") or schema["allOf"] for found in choices_in(inner)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": name} for name in schema["type"]]
    return [schema]


def holds(kind, schema):
    if isinstance(kind, inspect.UnionType):
        return any(holds(inner, schema) for inner in kind.types)
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if isinstance(kind, inspect.DictType):
            return all(holds_all(kind.value_type, inner) for inner in SCHEMAS[name]["properties"].values())
        return isinstance(kind, inspect.StructType) and name in shapes_of(kind.cls.__name__)
    if schema["type"] == "array":
        return isinstance(kind, inspect.VarTupleType) and holds_all(kind.item_type, schema["items"])
    return isinstance(
        kind, PLAIN[schema.get("format", "string") if schema["type"] == "string" else schema["type"]]
    )


def holds_all(kind, schema):
    return all(holds(kind, choice) for choice in choices_in(schema))


def shapes_of(name):
    return SHAPES.get(name, [name])


@pytest.mark.parametrize("name", STRUCTS)
def test_a_type_has_the_fields_of_its_schema(name):
    fields = {field.encode_name: field for field in inspect.type_info(STRUCTS[name]).fields}
    schemas = [SCHEMAS[shape] for shape in shapes_of(name)]
    assert set(fields) == {key for schema in schemas for key in schema["properties"]}
    for key, field in fields.items():
        assert field.required == all(key in schema["required"] for schema in schemas), key
        for schema in schemas:
            assert key not in schema["properties"] or holds_all(field.type, schema["properties"][key]), key


@pytest.mark.parametrize(
    ("filters", "path"),
    [
        (BoardFilters, "/v1/leaderboards/{metric}"),
        (DailyBoardFilters, "/v1/daily/{date}/leaderboard"),
        (SeriesBoardFilters, "/v1/series/{series_id}/leaderboard"),
    ],
)
def test_a_board_takes_every_filter_of_its_route(filters, path):
    parameters = SPEC["paths"][path]["get"]["parameters"]
    assert {*filters.__annotations__, "limit"} == {one["name"] for one in parameters if one["in"] == "query"}

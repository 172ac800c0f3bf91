"""marshmallow schemas as JSON Schema, for the spec and for the check of every reply."""

from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from scorpion.api.schema.fields import Tagged
from scorpion.api.schema.inputs import Day


def component_name(schema: type[Schema] | Schema) -> str:
    return (schema if isinstance(schema, type) else type(schema)).__name__.removesuffix("Schema")


class Converter(OpenAPIConverter):
    def init_attribute_functions(self) -> None:
        super().init_attribute_functions()  # type: ignore[no-untyped-call]
        self.attribute_functions.append(self._own_fields)

    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        json_schema: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if description := type(schema).__doc__:
            json_schema["description"] = " ".join(description.split())
        return json_schema

    def _own_fields(self, field: fields.Field[Any], ret: dict[str, Any]) -> dict[str, Any]:
        if "json_schema" in field.metadata:
            for keyword in ("type", "minimum", "maximum"):
                ret.pop(keyword, None)
            return dict(field.metadata["json_schema"])
        if isinstance(field, Day):
            ret.pop("format")
            return {"pattern": r"^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$"}
        if isinstance(field, Tagged):
            ret.pop("type", None)
            choices = [self.resolve_nested_schema(schema) for schema in dict.fromkeys(field.schemas.values())]
            return {"anyOf": choices + ([{"type": "null"}] if field.allow_none else [])}
        return {}


class _Plugin(MarshmallowPlugin):
    Converter = Converter


def new_spec(title: str = "", version: str = "", **options: Any) -> tuple[APISpec, Converter]:
    plugin = _Plugin(schema_name_resolver=component_name)
    spec = APISpec(title, version, "3.1.0", plugins=[plugin], **options)
    assert isinstance(plugin.converter, Converter)
    return spec, plugin.converter

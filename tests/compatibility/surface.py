"""All that a program can rely on by name. Run as a script, it prints the installed package's part as JSON."""

import dataclasses
import importlib
import importlib.util
import inspect
import json
import re

import click
import msgspec

PUBLIC_MODULES = ["scorpion.client", "scorpion.gym", "scorpion.sim"]
ENTRY_POINTS = ["scorpion.runtime.wsgi", "scorpion.runtime.gunicorn_config"]


class Surface:
    """`offers` may only grow. `demands` holds what a caller must send or cope with, and may only shrink."""

    def __init__(self, offers=(), demands=()):
        self.offers, self.demands = list(offers), dict(demands)

    def breaks(self, earlier):
        """A line for each way in which this would break a program that was written against `earlier`."""
        gone = set(earlier.offers) - set(self.offers)
        # A route or a name stands for all that went with it.
        parts = {it for it in gone if any(it[: end.start()] in gone for end in re.finditer(r"[ ./(\[<]", it))}
        return [f"gone: {offer}" for offer in sorted(gone - parts)] + [
            f"new: {place} {demand}"
            for place, demands in earlier.demands.items()
            for demand in sorted(set(self.demands.get(place, ())) - set(demands))
        ]

    def add_spec(self, spec):
        self.offers += [f"schema {name}" for name in spec["components"]["schemas"]]
        for path, operations in spec["paths"].items():
            for method, operation in operations.items():
                self._add_route(spec, f"{method.upper()} {path}", operation)
        for event, operations in spec["webhooks"].items():
            self._add_content(spec, f"webhook {event}", operations["post"]["requestBody"], is_reply=True)

    def _add_route(self, spec, route, operation):
        self.offers += [route, f"{route} as {operation['operationId']}"]
        parameters = [_resolve(spec, parameter) for parameter in operation.get("parameters", ())]
        self.demands[f"{route} needs"] = [it["name"] for it in parameters if it.get("required")]
        for parameter in parameters:
            self._add_schema(spec, f"{route} parameter {parameter['name']}", parameter["schema"], False)
        self._add_content(spec, f"{route} body", operation.get("requestBody", {}), is_reply=False)
        for status, response in operation["responses"].items():
            response = _resolve(spec, response)
            self.offers += [f"{route} {status} header {name}" for name in response.get("headers", ())]
            self._add_content(spec, f"{route} {status}", response, is_reply=True)

    def _add_content(self, spec, place, holder, is_reply):
        for media_type, content in holder.get("content", {}).items():
            self._add_schema(spec, f"{place} {media_type} ", content.get("schema", {}), is_reply)

    def _add_schema(self, spec, place, schema, is_reply):
        schema = _resolve(spec, schema)
        self.offers.append(place)
        self.offers += [f"{place} = {value}" for value in schema.get("enum", ())]
        branches = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]
        types = [name for it in (schema, *branches) for name in _listed(_resolve(spec, it).get("type", []))]
        if is_reply:
            self.demands[f"{place} may be"] = types
            self.offers += [f"{place}/{name} is always there" for name in schema.get("required", ())]
        else:
            self.offers += [f"{place} takes {name}" for name in types]
            self.demands[f"{place} needs"] = schema.get("required", [])
        for name, inner in schema.get("properties", {}).items():
            self._add_schema(spec, f"{place}/{name}", inner, is_reply)
        if "items" in schema:
            self._add_schema(spec, f"{place}[]", schema["items"], is_reply)
        for branch in branches:
            if "$ref" in branch:
                self._add_schema(spec, f"{place}<{branch['$ref'].rpartition('/')[2]}>", branch, is_reply)

    def add_package(self):
        import gymnasium

        from scorpion.runtime.cli import main
        from scorpion.runtime.settings import Settings, variable_for

        self._add_command("scorpion", main)
        self.offers += [f"setting {variable_for(setting.name)}" for setting in dataclasses.fields(Settings)]
        self.offers += [f"module {name}" for name in ENTRY_POINTS if importlib.util.find_spec(name)]
        for module in map(importlib.import_module, filter(importlib.util.find_spec, PUBLIC_MODULES)):
            for name in module.__all__:
                self._add_export(f"{module.__name__}.{name}", getattr(module, name))
        self.offers += [f"environment {name}" for name in gymnasium.registry if name.startswith("Scorpion")]

    def _add_command(self, line, command):
        self.offers.append(line)
        self.demands[f"{line} needs"] = [_spellings(it, command)[0] for it in command.params if it.required]
        for parameter in command.params:
            for spelling in _spellings(parameter, command):
                self.offers.append(f"{line} {spelling}")
                self.offers += [f"{line} {spelling} from {name}" for name in _listed(parameter.envvar or [])]
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                self._add_command(f"{line} {name}", command.get_command(context, name))

    def _add_export(self, name, value):
        self.offers.append(name)
        # Programs read the fields of replies. An action is the only record that the manual has them build.
        if not isinstance(value, type(msgspec.Struct)) or value.__name__ == "Action":
            self._add_signature(name, value)
        if not inspect.isclass(value):
            return
        self.offers += [f"{name} is a {base.__name__}" for base in value.__mro__ if _is_public(base)]
        for member, inner in inspect.getmembers(value):
            if not member.startswith("_") or member in ("__enter__", "__exit__", "__iter__"):
                self.offers.append(f"{name}.{member}")
                if inspect.isroutine(inner):
                    self._add_signature(f"{name}.{member}", inner)

    def _add_signature(self, name, function):
        try:
            parameters = inspect.signature(function).parameters.values()
        except (TypeError, ValueError):  # not callable, or built in
            return
        needed = self.demands[f"{name} needs"] = []
        for position, parameter in enumerate(parameters):
            if parameter.kind == parameter.VAR_POSITIONAL:
                self.offers.append(f"{name}(any number of arguments)")
                continue
            if parameter.kind == parameter.VAR_KEYWORD:
                keywords = getattr(parameter.annotation, "__args__", [None])[0]  # of Unpack[a TypedDict]
                self.offers += [f"{name}({keyword}=)" for keyword in getattr(keywords, "__annotations__", ())]
                continue
            self.offers.append(f"{name}({parameter.name}=)")
            if parameter.kind != parameter.KEYWORD_ONLY:
                self.offers.append(f"{name}({parameter.name} at {position})")
            if parameter.default is parameter.empty:
                needed.append(parameter.name)


def _resolve(spec, node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return spec["components"][section][name]


def _listed(value):
    return [value] if isinstance(value, str) else list(value)


def _spellings(parameter, command):
    if isinstance(parameter, click.Option):
        return [*parameter.opts, *parameter.secondary_opts]
    arguments = [it for it in command.params if isinstance(it, click.Argument)]
    return [f"argument {arguments.index(parameter) + 1}"]


def _is_public(kind):
    """Callers catch errors by their bases, but know nothing of the client's private ones."""
    return issubclass(kind, BaseException) or not kind.__module__.startswith("scorpion.")


if __name__ == "__main__":
    surface = Surface()
    surface.add_package()
    print(json.dumps(vars(surface)))

"""The OpenAPI schema, flattened into what a page of documentation shows."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from drf_spectacular.generators import SchemaGenerator


class Field(NamedTuple):
    name: str
    kind: str
    note: str


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    description: str
    parameters: list[Field]
    body: list[Field]
    answer: list[Field]
    statuses: list[str]


@cache
def operations_by_subject() -> dict[str, list[Operation]]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    shapes = _Shapes(schema["components"]["schemas"])
    subjects: dict[str, list[Operation]] = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            statuses = sorted(operation["responses"])
            subjects.setdefault(operation["tags"][0], []).append(
                Operation(
                    id=operation["operationId"],
                    method=method.upper(),
                    path=path,
                    description=operation.get("description", ""),
                    parameters=[
                        Field(each["name"], f"in the {each['in']}", each.get("description", ""))
                        for each in operation.get("parameters", [])
                    ],
                    body=shapes.fields_of(operation.get("requestBody", {})),
                    answer=shapes.fields_of(operation["responses"][statuses[0]]),
                    statuses=statuses,
                )
            )
    return subjects


class _Shapes:
    def __init__(self, named: dict[str, Any]) -> None:
        self._named = named

    def fields_of(self, message: dict[str, Any]) -> list[Field]:
        shape = message.get("content", {}).get("application/json", {}).get("schema", {})
        return list(self._fields(shape, prefix=""))

    def _fields(self, shape: dict[str, Any], prefix: str) -> Iterator[Field]:
        shape = self._resolved(shape)
        if "items" in shape:
            yield from self._fields(shape["items"], f"{prefix.removesuffix('.')}[].")
        if isinstance(shape.get("additionalProperties"), dict):
            yield from self._fields(shape["additionalProperties"], f"{prefix}*.")
        for name, member in shape.get("properties", {}).items():
            member = self._resolved(member)
            optional = name not in shape.get("required", [])
            note = "" if "enum" in member else member.get("description", "")
            yield Field(prefix + name, _kind(member) + ", optional" * optional, note)
            yield from self._fields(member, f"{prefix}{name}.")

    def _resolved(self, shape: dict[str, Any]) -> dict[str, Any]:
        reference = shape.get("allOf", [shape])[0].get("$ref")
        return {**self._named[reference.rpartition("/")[2]], **shape} if reference else shape


def _kind(shape: dict[str, Any]) -> str:
    kinds = shape.get("enum") or [shape.get("format") or shape.get("type", "any")]
    return " or ".join([*map(str, kinds), *["null"] * shape.get("nullable", False)])

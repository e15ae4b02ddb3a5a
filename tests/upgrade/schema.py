"""Lists what an OpenAPI schema promises: each operation, and each field of each shape."""


def listed_promises(schema):
    for path, operations in sorted(schema["paths"].items()):
        for method, operation in sorted(operations.items()):
            yield f"{method.upper()} {path} {operation['operationId']}"
    for name, shape in sorted(schema["components"]["schemas"].items()):
        for field in sorted(shape.get("properties", {})):
            yield f"{name}.{field}"

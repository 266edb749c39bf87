"""Lists a loaded solution's functions for the judge. It opens no file, so a browser can use it."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from stripwise_load import Source, bound_names, error_text

if TYPE_CHECKING:
    Json = dict[str, Any]

POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def outline(source: Source) -> Json:
    module, errors = source.load()
    demo_code = [statement for statement in source.tree.body if not is_definition(statement, module)]
    return {
        "functions": list(functions(module, source.tree.body, [])),
        "programs": [{"uses": mentions(demo_code)}] if any(map(does_something, demo_code)) else [],
        "load_errors": "".join(error_text(error) for error in errors[:3]),
    }


def is_definition(statement: ast.stmt, module: object) -> bool:
    """Whether it only defines a function or a class, and so calls nothing when the program runs."""
    if isinstance(statement, ast.Assign):
        return all(callable(getattr(module, name, None)) for name in bound_names(statement))
    return isinstance(statement, (ast.FunctionDef, ast.ClassDef))


def does_something(statement: ast.stmt) -> bool:
    """A file whose top level calls nothing is no program."""
    return any(isinstance(node, ast.Call) for node in ast.walk(statement))


def mentions(statements: list[ast.stmt]) -> list[str]:
    """The ids that some code reads: the names that are not its own variables, and `.name` for attributes."""
    ids: set[str] = set()
    for statement in statements:
        nodes = list(ast.walk(statement))
        variables = own_variables(nodes) if isinstance(statement, ast.FunctionDef) else set()
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in variables:
                ids.add(node.id)
            elif isinstance(node, ast.Attribute) and not is_builtin_method(node):
                ids.add("." + node.attr)
    return sorted(ids)


def own_variables(nodes: list[ast.AST]) -> set[str]:
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}


def is_builtin_method(node: ast.Attribute) -> bool:
    """Whether it is like `field.count`, which has nothing to do with a method `count` of the solution's."""
    is_own_object = isinstance(node.value, ast.Call) or getattr(node.value, "id", None) in ("self", "cls")
    return not is_own_object and any(hasattr(kind, node.attr) for kind in (str, list, dict))


def functions(holder: object, body: list[ast.stmt], scope: list[str]) -> Iterator[Json]:
    """What the statements of a module or a class define, as it stands once they have all run."""
    bindings: dict[str, list[ast.stmt]] = {}
    for statement in body:
        for name in bound_names(statement):
            bindings.setdefault(name, []).append(statement)

    for name, statements in bindings.items():
        value = getattr(holder, name, None)
        definition = last_definition(name, statements)
        if inspect.isclass(value):
            if isinstance(definition, ast.ClassDef):
                yield from functions(value, definition.body, [*scope, name])
            continue
        if not callable(value) or inspect.isbuiltin(value):
            continue
        is_special = bool(scope) and name.startswith("__") and name.endswith("__")
        own_id = "." + name if scope else name
        yield {
            "scope": scope,
            "name": name,
            # Whoever names a class may run its constructor.
            "id": scope[-1] if is_special else own_id,
            "uses": mentions(code_behind(name, statements)),
            "parameters": None if is_special else parameters(holder, name, definition),
            "is_private": bool(scope) and name.startswith("_"),
        }


def last_definition(name: str, statements: list[ast.stmt]) -> ast.FunctionDef | ast.ClassDef | None:
    found = None
    for statement in statements:
        for node in ast.walk(statement):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == name:
                found = node
                break
    return found


def code_behind(name: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    """Of the statements that bind a name, its last definition and those after it."""
    code: list[ast.stmt] = []
    for statement in statements:
        definition = last_definition(name, [statement])
        code = [definition] if definition else [*code, statement]
    return code


def parameters(holder: object, name: str, definition: ast.stmt | None) -> list[Json] | None:
    function = getattr(holder, name)
    try:
        declared = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    positional = [described(parameter) for parameter in declared if parameter.kind in POSITIONAL]
    if not positional and isinstance(definition, ast.FunctionDef):
        # A decorator has hidden them behind `*args`.
        positional = [{"name": argument.arg} for argument in definition.args.args]
    takes_self = inspect.isclass(holder) and not isinstance(
        inspect.getattr_static(holder, name), (staticmethod, classmethod)
    )
    return positional[1:] if takes_self else positional


def described(parameter: inspect.Parameter) -> Json:
    # An annotation may be a string, and then even one in further quotes.
    annotation = getattr(parameter.annotation, "__name__", str(parameter.annotation)).strip("'\"")
    return {
        "name": parameter.name,
        "is_text": {"str": True, "int": False}.get(annotation),
        "is_optional": parameter.default is not parameter.empty,
    }

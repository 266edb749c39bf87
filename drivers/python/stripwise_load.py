"""Loads a solution's source, and finds its functions again. It opens no file, so a browser can use it."""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import sys
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# LeetCode imports these for a class `Solution`, each as a module and with all its names.
LEETCODE_MODULES = "typing string re random copy operator math heapq bisect itertools functools collections"
DRIVER_MODULES = ["stripwise_browser", "stripwise_driver", "stripwise_load", "stripwise_outline"]
PYTHON_2_NAMES = ["xrange", "raw_input", "unicode", "long", "basestring", "unichr", "cmp"]
PYTHON_2_ATTRIBUTES = ["maxint", "iteritems", "iterkeys", "itervalues", "has_key"]
PYTHON_2_SYNTAX = ["Missing parentheses in call to", "multiple exception types must be parenthesized"]


class Source:
    """A file's text, compiled. This raises `SyntaxError` if it is not Python 3."""

    def __init__(self, text: str, path: str) -> None:
        self.path: str = path
        self.tree: ast.Module = ast.parse(text, path)
        self.code = compile(self.tree, path, "exec", dont_inherit=True)
        self.given_names: dict[str, object] = leetcode_names() if has_solution_class(self.tree) else {}

    def new_module(self, name: str) -> ModuleType:
        module = ModuleType(name)
        module.__file__ = self.path
        vars(module).update(self.given_names)
        sys.modules[name] = module
        return module

    def load(self) -> tuple[ModuleType, list[BaseException]]:
        """Runs the top level as an import would, and returns the module and what was raised.

        A demo or a test may fail or exit, so the statements after it still run. What a failing
        statement would have defined is taken away, so that no older definition stands in for it.
        """
        module = self.new_module("solution")
        errors: list[BaseException] = []
        future_flags = self.code.co_flags & __future__.annotations.compiler_flag
        alone = ast.parse("")
        for statement in self.tree.body:
            alone.body = [statement]
            try:
                exec(compile(alone, self.path, "exec", future_flags, dont_inherit=True), vars(module))
            except (Exception, SystemExit) as error:
                errors.append(error)
                for name in bound_names(statement):
                    if callable(vars(module).get(name)):
                        delattr(module, name)
        return module, errors


def has_solution_class(tree: ast.Module) -> bool:
    return any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in tree.body)


def leetcode_names() -> dict[str, object]:
    modules = {name: __import__(name) for name in LEETCODE_MODULES.split()}
    names: dict[str, object] = {}
    for module in modules.values():
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                names[name] = getattr(module, name)
    return {**names, **modules, "sys": sys}


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines or assigns in its own scope."""
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, (ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from bound_names(child)


def caller(module: ModuleType, path: str) -> Callable[..., str]:
    """What calls the function at a path such as `Solution.winner`, and gives its result as text.

    A method is called on a new object each time, as on a contest's judge.
    """
    *classes, name = path.split(".")
    owner: object = module
    for class_name in classes:
        owner = getattr(owner, class_name)

    def call(*arguments: object) -> str:
        holder = owner() if isinstance(owner, type) else owner
        result = getattr(holder, name)(*arguments)
        if isinstance(result, str):
            # A member of an enum of strings equals its text, but may print as its name.
            return str.__str__(result)
        return "" if result is None else str(result)

    return call


def error_text(error: BaseException) -> str:
    """An exception as Python prints it, without the driver's own frames."""
    import traceback

    # A syntax error names its own place, and has no frame of the solution's.
    trace = None if isinstance(error, SyntaxError) else error.__traceback__
    while trace and is_driver(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace))


def is_driver(path: str) -> bool:
    return os.path.splitext(os.path.basename(path))[0] in DRIVER_MODULES


def python_2_problem(error: BaseException) -> str | None:
    """What to tell the user, if an error shows that the solution is written for Python 2."""
    message = str(error)
    if isinstance(error, NameError):
        is_python_2 = any(f"name '{name}' is not" in message for name in PYTHON_2_NAMES)
    elif isinstance(error, AttributeError):
        is_python_2 = any(f"attribute '{name}'" in message for name in PYTHON_2_ATTRIBUTES)
    else:
        is_python_2 = isinstance(error, SyntaxError) and any(words in message for words in PYTHON_2_SYNTAX)
    if not is_python_2:
        return None
    return f"seems to be written in Python 2, and solutions are run by Python 3:\n{error_text(error)}"

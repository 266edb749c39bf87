"""Runs source.py for the judge: stripwise_driver.py ORIGINAL MODE [TARGET]

ORIGINAL is the path of the user's file. MODE is `outline`, `program` for one run on the real standard
streams, or a mode of drivers/README.md. An empty TARGET is the program.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys

from stripwise_load import Source, caller, error_text, python_2_problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

MAX_OUTPUT = 1 << 20
FOLDER = os.getcwd()
ERRORS = sys.stderr


class Replies:
    def __init__(self) -> None:
        self.file = open(os.path.join(FOLDER, "replies"), "ab", buffering=0)

    def ready(self) -> None:
        self.file.write(b"ready\n")

    def send(self, status: str, output: bytes = b"") -> None:
        output = output[: MAX_OUTPUT + 1]
        self.file.write(f"{status} {len(output)}\n".encode() + output)
        if status != "0":
            leave(0)


def leave(code: int) -> NoReturn:
    """Exits without waiting for the solution's threads."""
    ERRORS.flush()
    os._exit(code)


def write(name: str, text: str) -> None:
    with open(os.path.join(FOLDER, name), "w", encoding="utf-8", newline="") as file:
        file.write(text)


def refuse(reason: str) -> NoReturn:
    write("unrunnable", reason)
    leave(1)


def show(error: BaseException) -> None:
    problem = python_2_problem(error)
    if problem:
        refuse(problem)
    ERRORS.write(error_text(error))
    ERRORS.flush()


def compiled(original: str) -> Source:
    with open(os.path.join(os.path.dirname(__file__), "source.py"), encoding="utf-8") as file:
        text = file.read()
    try:
        return Source(text, original)
    except (SyntaxError, ValueError) as error:
        refuse(python_2_problem(error) or f"does not compile:\n{error_text(error)}")


def run_as_main(source: Source) -> int:
    """Returns the exit code."""
    try:
        exec(source.code, vars(source.new_module("__main__")))
    except SystemExit as ending:
        if isinstance(ending.code, int) or ending.code is None:
            return ending.code or 0
        ERRORS.write(f"{ending.code}\n")
        return 1
    except Exception as error:
        show(error)
        return 1
    return 0


def finish_program() -> None:
    """Does what the interpreter would do at its exit, so that all the output is written."""
    if "threading" in sys.modules:
        import threading

        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    if not sys.stdout.closed:
        sys.stdout.flush()
    # This closes the files that the program has left open.
    vars(sys.modules["__main__"]).clear()


def serve_program(source: Source, replies: Replies, request: str) -> None:
    write("input", request.replace("\t", "\n"))
    answer_path = os.environ["OUTPUT_PATH"]
    output_path = os.path.join(FOLDER, "output")
    open(answer_path, "wb").close()
    with open(os.path.join(FOLDER, "input"), "rb") as given, open(output_path, "wb") as printed:
        os.dup2(given.fileno(), 0)
        os.dup2(printed.fileno(), 1)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)
    code = run_as_main(source)
    finish_program()
    # The program may have closed them, and the next file to be opened must not take their places.
    for number in (0, 1):
        os.dup2(ERRORS.fileno(), number)
    with open(answer_path if os.path.getsize(answer_path) else output_path, "rb") as output:
        replies.send(str(code), output.read(MAX_OUTPUT + 1))


def serve_function(call: Callable[..., str], replies: Replies, request: str) -> None:
    arguments = [word[1:] if word[0] == "t" else int(word[1:]) for word in request.split(" ")]
    try:
        answer = call(*arguments)
    except (Exception, SystemExit) as error:
        show(error)
        replies.send("raised")
    else:
        replies.send("0", answer.encode(errors="replace"))


def in_a_fork(serve: Callable[[str], None], replies: Replies, request: str) -> None:
    length = os.fstat(replies.file.fileno()).st_size
    child = os.fork()
    if child == 0:
        serve(request)
        leave(0)
    status = os.waitpid(child, 0)[1]
    if os.fstat(replies.file.fileno()).st_size == length:
        replies.send(str(-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)))


def preload(source: Source) -> None:
    """Imports once what a program's every run would. The solution's own modules are left to each run."""
    import ast

    for statement in source.tree.body:
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names = [statement.module or ""]
        else:
            continue
        for name in names:
            own = os.path.join(sys.path[0], name.partition(".")[0])
            if not os.path.exists(own) and not os.path.exists(own + ".py"):
                try:
                    __import__(name)
                except Exception:
                    # The run's own import will report it.
                    continue


def serve_batch(source: Source, mode: str, target: str) -> None:
    from functools import partial

    with open(os.path.join(FOLDER, "requests"), encoding="utf-8") as file:
        requests = file.read().split("\n")[:-1]
    replies = Replies()
    if target:
        # A count may have more digits than `str` gives by default.
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        module, errors = source.load()
        ERRORS.writelines(error_text(error) for error in errors if not isinstance(error, SystemExit))
        ERRORS.flush()
        serve = partial(serve_function, caller(module, target), replies)
    else:
        preload(source)
        serve = partial(serve_program, source, replies)
    # A fork pays for every page that the collector touches. PyPy has no such call.
    if hasattr(gc, "freeze"):
        gc.freeze()
    replies.ready()
    for request in requests:
        if mode == "fresh":
            in_a_fork(serve, replies, request)
        else:
            serve(request)


def write_outline(original: str) -> None:
    import json

    from stripwise_outline import outline

    source = compiled(original)
    enter_folder_of(original)
    write("outline.json", json.dumps(outline(source)))


def enter_folder_of(original: str) -> None:
    """From here on, imports find the modules beside the user's file."""
    sys.argv = [original]
    sys.path[0] = os.path.dirname(original)


def main() -> None:
    original, mode, *target = sys.argv[1:]
    if mode == "outline":
        write_outline(original)
        leave(0)
    source = compiled(original)
    enter_folder_of(original)
    if mode == "program":
        sys.exit(run_as_main(source))
    serve_batch(source, mode, target[0])
    leave(0)


if __name__ == "__main__":
    # A solution takes the place of this module as `__main__`, which must not clear its names.
    driver = sys.modules["__main__"]
    main()

"""Runs source.py for the judge: forking.py once|resident ORIGINAL FUNCTION ORDER

An empty FUNCTION runs it as a program. Each case has a forked process, so it starts afresh. A fork
pays for every page, so little is imported. src/cli/judge/run/mod.rs describes the files.
"""

import gc
import os
import sys
from types import CodeType, ModuleType


def put(path: str, text: str) -> None:
    file: int = os.open(path, os.O_WRONLY | os.O_CREAT)
    os.write(file, text.encode(errors="replace"))
    os.close(file)


def fork_for_each_case() -> None:
    """Returns only in a child."""
    put("status", "0\n")
    while os.read(0, 1):
        child: int = os.fork()
        if child == 0:
            return
        status: int = os.waitpid(child, 0)[1]
        put("status", f"{-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)}\n")
    os._exit(0)


def preload(source: str, folder: str) -> None:
    """Imports once what every case would. The solution's own modules are left to each case."""
    for line in source.splitlines():
        keyword, _, rest = line.strip().partition(" ")
        listed: str = {"import": rest, "from": rest.partition(" ")[0]}.get(keyword, "")
        for name in (item.split()[0] for item in listed.split(",") if item.strip()):
            own: str = os.path.join(folder, name.split(".")[0])
            if not (os.path.exists(own) or os.path.exists(own + ".py")):
                try:
                    __import__(name)
                except Exception:  # noqa: BLE001, S112 - the case's own import will report it
                    continue


def call(module: ModuleType, function: str, order: str) -> None:
    file: int = os.open("input", os.O_RDONLY)
    values: list[str] = os.read(file, os.fstat(file).st_size).decode().split()
    *owners, name = function.split(".")
    scope: object = module
    for owner in owners:
        scope = getattr(scope, owner)
    arguments: list[object] = [values[0] if at == "0" else int(values[int(at)]) for at in order.split(",")]
    answer: object = getattr(scope() if callable(scope) else scope, name)(*arguments)
    put("output", "" if answer is None else str(answer))


def show(error: BaseException) -> None:
    """Prints an error without the frames of this file."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)


def load(code: CodeType, module: ModuleType, function: str) -> None:
    """Once the function is defined, it does no harm if a demo or a test under it fails or exits."""
    try:
        exec(code, vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:
        if function.split(".")[0] not in vars(module):
            raise
        show(error)


def main() -> None:
    mode, original, function, order = sys.argv[1:]
    with open(os.path.join(os.path.dirname(__file__), "source.py"), encoding="utf-8") as file:
        source: str = file.read()
    try:
        code: CodeType = compile(source, original, "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    if mode == "resident":
        preload(source, os.path.dirname(original))
    module = ModuleType("solution" if function else "__main__")
    module.__file__, sys.argv, sys.path[0] = original, [original], os.path.dirname(original)
    sys.modules[module.__name__] = module
    streams: list[str] = [os.devnull, os.devnull, "errors"] if function else ["input", "output", "errors"]
    if mode == "resident":
        gc.freeze()
        fork_for_each_case()

    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
    try:
        load(code, module, function)
        if function:
            call(module, function, order)
            sys.stderr.flush()
            os._exit(0)
    except Exception as error:  # noqa: BLE001
        show(error)
        sys.exit(1)


main()

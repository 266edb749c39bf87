"""The `stripwise` command."""

import os
import signal
import sys

from . import _native


def main() -> int:
    # The program looks after Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A solution in Python runs beside the packages that stripwise was installed with.
    os.environ.setdefault("STRIPWISE_PYTHON", sys.executable)
    return _native.main(["stripwise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

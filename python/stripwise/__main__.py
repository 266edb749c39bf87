"""The `stripwise` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The program looks after Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["stripwise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

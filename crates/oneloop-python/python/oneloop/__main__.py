"""The `oneloop` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with this process's arguments, and gives its exit code."""
    # Python's own handler would only be heard once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["oneloop", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

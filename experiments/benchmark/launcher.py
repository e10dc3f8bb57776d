"""Runs a command, and writes its CPU seconds and peak kilobytes, children included, to a file.

python launcher.py FILE COMMAND...

Linux starts a child's peak memory at its parent's size, so the parent has to be this small.
"""

import os
import sys

if __name__ == "__main__":
    _, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
    with open(sys.argv[1], "w") as file:  # noqa: PTH123
        print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))

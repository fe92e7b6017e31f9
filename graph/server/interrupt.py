"""Run as a program on Windows: presses Ctrl-C in the console of the given process, which is how Neo4j stops there.

It takes a process of its own, because a process has one console and must leave it first.
"""

import ctypes
import sys

if sys.platform == "win32" and __name__ == "__main__":
    kernel = ctypes.windll.kernel32
    kernel.FreeConsole()
    attached = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
    sys.exit(0 if attached and kernel.GenerateConsoleCtrlEvent(0, 0) else 1)

"""The memory of a server and all its processes."""

from contextlib import suppress

import psutil


def mebibytes(server):
    top, total = psutil.Process(server.process.pid), 0
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total // 2**20

"""Makes the daily backups while a server runs, in the process that watches the workers."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from starkeeper.club.daily_backup import back_up_for_the_day
from starkeeper.config import Settings
from starkeeper.transport.logs import log

_CHECK_SECONDS = 60
_RETRY_SECONDS = 600


@contextmanager
def backing_up_daily(settings: Settings) -> Iterator[None]:
    stopped = threading.Event()
    if settings.keep_backups:
        threading.Thread(target=_back_up_until, args=(stopped, settings), name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _back_up_until(stopped: threading.Event, settings: Settings) -> None:
    pause = 0
    while not stopped.wait(pause):
        try:
            if path := back_up_for_the_day(settings, datetime.now(UTC).date()):
                log.info("backed up", file=str(path))
            pause = _CHECK_SECONDS
        except Exception as error:
            log.error("backup failed", cause=getattr(error, "cause", str(error)), retry_seconds=_RETRY_SECONDS)
            pause = _RETRY_SECONDS

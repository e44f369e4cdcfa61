"""The HTTP service on a port, in a process that is made anew each time that it dies: `reviving_server.py PORT`.

Each one is forked with its modules loaded, which is far quicker than `starkeeper serve`, and opens the store for
itself. Its id is printed. A line on standard input starts the next, and the end of the input ends this.
"""

import asyncio
import gc
import os
import sys
import tempfile
from pathlib import Path

from granian.server.embed import Server

from starkeeper.api.methods import methods
from starkeeper.api.service import Service
from starkeeper.club.upgrade import open_store
from starkeeper.config import Settings
from starkeeper.transport import logs
from starkeeper.transport.http import Facade
from starkeeper.wire.schema import input_registry, registry


async def serve(port):
    settings = Settings(
        data_dir=Path(os.environ["STARKEEPER_DATA_DIR"]), database_url=os.environ["STARKEEPER_DATABASE_URL"]
    )
    open_store(settings).close()
    await Server(Facade(Service(settings), None), port=port, interface="asginl", log_enabled=False).serve()


if __name__ == "__main__":
    logs.configure("warning")
    loaded = [method.function for method in methods().values() if not method.marks.pooled]
    loaded += [registry(), input_registry()]
    with tempfile.TemporaryDirectory() as folder:
        open_store(Settings(data_dir=Path(folder))).close()  # This loads Alembic and SQLAlchemy's late imports.
    gc.freeze()
    for _ in sys.stdin:
        if (child := os.fork()) == 0:
            try:
                asyncio.run(serve(int(sys.argv[1])))
            finally:
                os._exit(1)
        print(child, flush=True)
        os.waitpid(child, 0)

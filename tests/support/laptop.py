"""`starkeeper`, run as a script, on a laptop whose Wi-Fi address is a second loopback one.

With TAKEN_PORT set, that is the default gRPC port. Workers import this file again, so they get the same address.
"""

import os

from starkeeper.transport import network

WIFI = "127.0.0.2"

if __name__ in ("__main__", "__mp_main__"):
    network.private_addresses = lambda: [WIFI]

if __name__ == "__main__":
    from starkeeper.cli.main import main
    from starkeeper.cli.serve import command

    if "TAKEN_PORT" in os.environ:
        next(flag for flag in command.params if flag.name == "grpc_port").default = int(os.environ["TAKEN_PORT"])
    main()

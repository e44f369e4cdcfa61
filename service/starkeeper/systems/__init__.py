"""The games. A system is a folder here, its protos, and one line below.

The RPC `ResolveCheck` in `proto/starkeeper/onedice/v1/check_service.proto` is the function `resolve_check` in
`onedice/rpc/check.py`, and its example request is `onedice/rpc/examples/resolve_check.json`.
"""

SYSTEMS = (
    "onedice",
    "spacerock",
    "serenity",
    "adventure",
    "empires",
)

"""The largest reply that a caller can receive. A write checks it before committing, so a refusal changes nothing."""

from starkeeper.api.methods import AnyMessage
from starkeeper.core.errors import CallError, Status


def require_fit(size: int, limit: int | None) -> None:
    if limit is not None and size > limit:
        message = (
            f"The reply is {size:,} bytes, more than a gRPC client takes by default, so nothing was changed. Raise the "
            "client's grpc.max_receive_message_length, and send the metadata `starkeeper-large-replies: true`."
        )
        raise CallError(Status.RESOURCE_EXHAUSTED, "REPLY_TOO_LARGE", message)


def fitting(reply: AnyMessage, limit: int | None) -> AnyMessage:
    if limit is not None:
        require_fit(len(reply.to_binary()), limit)
    return reply


def binary_reply(limit: int | None, reply: AnyMessage) -> bytes:
    data = reply.to_binary()
    require_fit(len(data), limit)
    return data

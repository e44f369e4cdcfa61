"""The server's settings. Each is a flag of `starkeeper serve` and a `STARKEEPER_*` variable."""

from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

MAX_BODY_BYTES = 16 * 1024 * 1024
MAX_TABLE_BYTES = 1024 * 1024 * 1024
MAX_STREAMS = 1000
MAX_STREAMS_FOR_A_KEY = 250


class Settings(Struct, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    http_port: int = 8080
    grpc_port: int | None = 50051
    """None if the server does without gRPC."""
    needs_grpc: bool = False
    """Whether the gRPC port was asked for, so that the server must not start without it."""
    may_let_phones_in: bool = False
    """Whether the host was left to its default, so that the admin may open the server to its network."""
    workers: int = 1
    pool_size: int = 2
    font_dirs: tuple[Path, ...] = ()
    log_level: str = "info"
    data_dir: Path = user_data_path("starkeeper", appauthor=False)
    database_url: str = ""
    keep_backups: int = 14
    require_key: bool = False
    rate_limit: int = 500
    public_url: str = ""
    allowed_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    tls_cert: Path | None = None
    tls_key: Path | None = None
    open_page: bool = False
    heartbeat_seconds: float = 15

    def address(self, port: int) -> str:
        return _address(self.host, port)

    @property
    def url(self) -> str:
        return self.url_at(self.host)

    def url_at(self, host: str) -> str:
        return f"{'https' if self.tls_cert else 'http'}://{_address(host, self.http_port)}"


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

"""The socket, and the uvicorn server on it."""

import socket

import uvicorn
from fastapi import FastAPI

from anthe.errors import AntheError
from anthe.limits import MAX_REQUEST_BYTES

_SHUTDOWN_SECONDS = 5


def open_socket(host: str, port: int) -> socket.socket:
    """Bound here rather than by uvicorn, so that a taken port is one line and port 0 is known."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that IDNA cannot encode
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise AntheError(
            f"cannot listen on {host} port {port}: {cause}; choose another with --host or --port"
        ) from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for its head's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def create_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # a GET has the text in its URL
        log_level="warning",
        http="h11",
        ws="none",
        h11_max_incomplete_event_size=2 * MAX_REQUEST_BYTES,  # leaves a long URL to our limit
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)

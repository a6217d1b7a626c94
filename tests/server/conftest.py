import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from support import fake_checker

from anthe.server.app import create_app
from anthe.server.listening import create_server, open_socket, url_of

WANTS = {
    "sun": "the",
    "advice": "",
    "cats": "",
    "useful": "/the",
    "dog": ("a/the", "certain"),
    "window": ("the", "likely"),
    "nature": ("", "possible"),
}


@contextmanager
def running(app, listener=None):
    """A client of a real server on a free port of this machine."""
    listener = listener or open_socket("127.0.0.1", 0)
    server = create_server(app)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    with listener, httpx.Client(base_url=url_of(listener), timeout=120, trust_env=False) as client:
        thread.start()
        try:
            yield client
        finally:
            client.close()
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def client():
    """A server with the default options, and an engine that has `WANTS`."""
    with running(create_app(fake_checker(WANTS))) as client:
        yield client


@pytest.fixture
def serve():
    """Starts a server with the checker and the options given, or any app, until the test ends."""
    with ExitStack() as stack:

        def start(checker=None, *, app=None, listener=None, **options):
            app = app or create_app(checker or fake_checker(WANTS), **options)
            return stack.enter_context(running(app, listener))

        yield start

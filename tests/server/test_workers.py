import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest
from support import FakePredictor

from anthe import Checker
from anthe.server import workers

LONG_PARAGRAPH = "Slow words come here. " * (workers.SHORT_TEXT // 20)
PATIENCE = 120  # seconds


class Gated(FakePredictor):
    """Holds a passage that starts "Slow" until the gate opens."""

    def __init__(self):
        super().__init__()
        self.entered, self.gate = threading.Semaphore(0), threading.Event()

    def predict(self, passages, task):
        if passages[0].text.startswith("Slow"):
            self.entered.release()
            self.gate.wait(PATIENCE)
        return super().predict(passages, task)


@pytest.fixture
def engine():
    return Gated()


def check(client, text, **options):
    return client.post("/v2/check", data={"language": "en", "text": text}, **options)


def test_long_texts_hold_up_neither_short_ones_nor_health_and_overload_gets_503(
    serve, engine, monkeypatch
):
    monkeypatch.setattr(workers, "LONG_PLACES", 5)
    client = serve(Checker(engine))
    with ThreadPoolExecutor(6) as pool:
        pending = [pool.submit(check, client, LONG_PARAGRAPH) for _ in range(6)]
        refused = next(as_completed(pending, PATIENCE)).result()
        short, health = check(client, "It took a hour."), client.get("/health")
        still_waiting = sum(not future.done() for future in pending)
        engine.gate.set()

    assert (refused.status_code, refused.text[:7]) == (503, "Error: ")
    assert "Retry-After" in refused.headers
    assert (len(short.json()["matches"]), health.status_code, still_waiting) == (1, 200, 5)
    assert sorted(future.result().status_code for future in pending) == [200] * 5 + [503]
    assert check(client, LONG_PARAGRAPH).status_code == 200


def test_work_stops_when_its_client_leaves(serve, engine, monkeypatch):
    monkeypatch.setattr(workers, "LONG_PLACES", 1)
    client = serve(Checker(engine))
    with pytest.raises(httpx.ReadTimeout):
        text = f"{LONG_PARAGRAPH}\n\nNobody waits for this."
        check(client, text, timeout=httpx.Timeout(PATIENCE, read=0.2))
    assert engine.entered.acquire(timeout=PATIENCE)
    client.get("/health")  # by now the server has seen the first connection close
    engine.gate.set()
    while check(client, LONG_PARAGRAPH).status_code == 503:
        time.sleep(0.05)
    assert not any("Nobody" in passage.text for call in engine.calls for passage in call)


def test_32_clients_each_get_their_own_answer(client):
    def ask(number):
        prefix = "Well, " * number
        (match,) = check(client, f"{prefix}it took a hour.").json()["matches"]
        return match["offset"] - len(prefix)

    with ThreadPoolExecutor(32) as pool:
        assert set(pool.map(ask, range(96))) == {8}

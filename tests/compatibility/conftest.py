import json
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.compatibility import questions, surface
from tests.compatibility.filling import DAYS_AGO, Filling, app_maker
from tests.compatibility.replies import Visitor
from tests.support.releases import RELEASES, Code, install
from tests.support.servers import Server
from tests.webhooks.receiver import Receiver

SETTINGS = {"webhooks_allow_private": "on", "redis_timeout_seconds": 20}
_SECONDS_NEEDED = 300


class Release(NamedTuple):
    """What a release stored, and what it answered."""

    code: Code
    data_dir: Path
    filled: Filling
    surface: surface.Surface
    reads: list
    play: list  # its replies as it played on from `data_dir`


def _surface_of(code, visitor):
    found = surface.Surface(**json.loads(code.run(surface.__file__)))
    found.add_spec(visitor.call("GET", "/openapi.json"))
    return found


@pytest.fixture(scope="session")
def surface_of():
    return _surface_of


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    code, folder = install(request.param), tmp_path_factory.mktemp("release")
    # Midnight UTC ends the daily, which would rightly change the replies.
    if (until_midnight := -time.time() % 86_400) < _SECONDS_NEEDED:
        time.sleep(until_midnight + 1)
    with Receiver() as receiver, Receiver() as failing_receiver:
        failing_receiver.status = 500
        filled = Filling(receiver, failing_receiver)
        clock = Path(__file__).with_name("clock")
        in_the_past = code.python("-m", "scorpion", "serve", also=[clock], DAYS_AGO=DAYS_AGO)
        server = Server(folder, command=in_the_past, ranked_game_days=1, **SETTINGS)
        with server, Visitor(server.url) as filled.visitor:
            filled.in_the_past(app_maker(code, server.data_dir))
        with code.server(folder, **SETTINGS) as server, Visitor(server.url) as filled.visitor:
            filled.today()
            reads = filled.visitor.record(questions.about_all_that_is_stored(filled))
            reads += filled.visitor.record(questions.next_pages(reads))
        stored = shutil.copytree(server.data_dir, folder / "stored")
        with code.server(folder, **SETTINGS) as server, Visitor(server.url) as visitor:
            play = visitor.record(questions.playing_on(filled, visitor))
            offered = _surface_of(code, visitor)
        yield Release(code, stored, filled, offered, reads, play)


@pytest.fixture
def upgrade(release, tmp_path):
    """`upgrade(code)` runs `scorpion serve` on a copy of the release's data folder."""
    with ExitStack() as stack:

        def serve(code):
            shutil.copytree(release.data_dir, tmp_path / "data")
            server = stack.enter_context(code.server(tmp_path, **SETTINGS))
            return server, stack.enter_context(Visitor(server.url))

        yield serve

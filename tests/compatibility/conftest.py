import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
import redis

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.settings import load_settings
from scorpion.store import keys
from tests.compatibility import questions, surface
from tests.compatibility.filling import BEHIND, Filling
from tests.compatibility.replies import Visitor
from tests.compatibility.second_filling import SecondFilling
from tests.compatibility.third_filling import ThirdFilling
from tests.support.releases import RELEASES, ROOT, TODAY, Code, install
from tests.support.servers import Server
from tests.web.programs import find_program
from tests.webhooks.receiver import Receiver

SETTINGS = {"webhooks_allow_private": "on", "redis_timeout_seconds": 20}
FILLINGS = {"c3a99e5": Filling, "84fc622": SecondFilling, "8df7082": ThirdFilling}


class Release(NamedTuple):
    """What a release stored, and what it answered."""

    commit: str
    code: Code
    data_dir: Path
    filled: Filling
    surface: surface.Surface
    reads: list
    play: list  # its replies as it played on from `data_dir`


def _surface_of(code, visitor):
    found = surface.Surface(**json.loads(code.run(surface.__file__)))
    found.add_spec(visitor.call("GET", "/openapi.json"))
    if (sdk := code.folder / "scorpion/web/sdk").is_dir():
        node = [find_program("node"), Path(__file__).with_name("javascript.mjs"), sdk, visitor.url]
        found.offers += json.loads(
            subprocess.run(node, stdout=subprocess.PIPE, check=True, timeout=120).stdout
        )
    return found


@pytest.fixture(scope="session")
def surface_of():
    return _surface_of


@pytest.fixture(scope="module", autouse=True)
def _at_noon():
    """Sets the clock of every process that these tests start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("clock")), prepend=os.pathsep)
        patch.setenv("SECONDS_BEHIND", str(BEHIND.total_seconds()))
        yield


def _serve(code, days_ago=0):
    behind = BEHIND + timedelta(days=days_ago)
    return code.python("-m", "scorpion", "serve", SECONDS_BEHIND=behind.total_seconds())


@contextmanager
def _fill(commit, code, folder):
    """Lets `code` store all that the release `commit` can."""
    with Receiver() as receiver, Receiver() as failing_receiver:
        failing_receiver.status = 500
        filled, data_dir = FILLINGS[commit](receiver, failing_receiver), folder / "data"
        filled.command = lambda *words: json.loads(code.run("-m", "scorpion", *words, "--data-dir", data_dir))
        for fill, days_ago, settings in filled.stages():
            server = Server(folder, command=_serve(code, days_ago), **settings, **SETTINGS)
            with server, Visitor(server.url) as filled.visitor:
                filled.keyed.clear()  # a key is kept for a day
                fill()
                if not days_ago:
                    reads = filled.visitor.record(questions.about_all_that_is_stored(filled))
                    reads += filled.visitor.record(questions.next_pages(reads))
                    filled.at_the_last_moment()
        stored = shutil.copytree(data_dir, folder / "stored")
        with code.server(folder, **SETTINGS) as server, Visitor(server.url) as visitor:
            play = visitor.record(questions.playing_on(filled, visitor))
            offered = _surface_of(code, visitor)
        yield Release(commit, code, stored, filled, offered, reads, play)


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    with _fill(request.param, install(request.param), tmp_path_factory.mktemp("release")) as made:
        yield made


@pytest.fixture
def filled_today(release, tmp_path):
    """What today's code makes of the requests that filled the release's folder, in its first days there."""
    with (
        EmbeddedRedis.of(load_settings(data_dir=tmp_path / "today/data")) as embedded,
        redis.from_url(embedded.url) as store,
    ):
        store.set(keys.FIRST_LOCAL_DAILY, str(datetime.now(UTC).date() + timedelta(days=2)))
    with _fill(release.commit, TODAY, tmp_path / "today") as made:
        yield made


@pytest.fixture
def upgrade(release, tmp_path):
    """`upgrade(code)` serves a copy of the release's data folder. With no code, `make run` does."""
    # --old-file keeps make from installing into the environment that runs these tests, and ARGS=
    # from inheriting those of `make test-all`.
    make_run = ["make", "-C", ROOT, "run", "ARGS=", f"VENV={sys.prefix}", f"--old-file={sys.prefix}/.serves"]
    with ExitStack() as stack:

        def serve(code=None, data_dir=release.data_dir, minutes_on=0):
            shutil.copytree(data_dir, tmp_path / "data")
            command = _serve(code, -minutes_on / 1440) if code else make_run
            server = stack.enter_context(Server(tmp_path, command=command, **SETTINGS))
            return server, stack.enter_context(Visitor(server.url))

        yield serve

"""Bots play through nginx while the last release is replaced, a server at a time, and then put back."""

from contextlib import ExitStack
from itertools import product

import pytest

from tests.faults import audit
from tests.faults.run import FaultRun
from tests.faults.wire import Wire
from tests.support.nginx import nginx_before
from tests.support.releases import RELEASES, TODAY, install


class Fleet:
    """Two servers behind nginx, each with its background worker."""

    def __init__(self, folder, settings):
        self._folder, self._settings, self._last = folder, settings | {"workers": 1}, install(RELEASES[-1])
        self._steps, self._logs = product([TODAY, self._last], range(2)), []

    def __enter__(self):
        with ExitStack() as stack:
            self.servers = []
            stack.callback(lambda: [server.stop() for server in self.servers])
            self.servers += (self._start(self._last, place) for place in range(2))
            ports = [server.port for server in self.servers]
            self.port = int(
                stack.enter_context(nginx_before(ports, self._folder, tls=False)).rpartition(":")[2]
            )
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, code, place, port=0):
        settings = self._settings | {"port": port, "redis_wait_replicas": None}  # each one's default
        return code.server(self._folder / f"server-{place}", **settings).start()

    def replace_next(self):
        code, place = next(self._steps)
        assert self.servers[place].stop() == 0
        self._logs.append(self.servers[place].output())
        self.servers[place] = self._start(code, place, self.servers[place].port)

    def logs(self):
        return self._logs + [server.output() for server in self.servers]

    def output(self):
        return "".join(self.logs())


class UpgradeRun(FaultRun):
    def __init__(self, folder):
        super().__init__(folder, 1, "single", lifetime=6)
        self.server = Fleet(folder, self.server.settings)

    def _wire(self, counts):
        return Wire(self.server.port, counts, proxied=True)


def replace_a_server(run):
    run.server.replace_next()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with UpgradeRun(tmp_path_factory.mktemp("upgrade")) as run:
        run.play([replace_a_server], actions=5000, faults=4, seconds=300)
        yield run


def test_each_of_the_six_servers_took_moves(run):
    print(run.counts.items())
    assert ['"route":"/v1/games/{game_id}/moves"' in log for log in run.server.logs()] == [True] * 6


@pytest.mark.parametrize("check", audit.CHECKS)
def test_after_the_way_there_and_back(run, check):
    assert check(run) > 0

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.runtime.players import act, new_game, visit
from tests.support.processes import free_port, listens, wait_until
from tests.support.redis_servers import make_certificate

MANUAL = Path(__file__).parents[2] / "docs/operating/running.md"


@contextmanager
def nginx_before(upstream_port, tmp_path):
    program = shutil.which("nginx")
    if not program and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    port, certificate = free_port(), make_certificate(tmp_path)
    site = (
        re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
        .replace(":8000", f":{upstream_port}")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/scorpion", str(certificate.with_suffix("")))
    )
    scratch = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}} "
        f"http {{ access_log off; {scratch} {site} }}"
    )
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            wait_until(lambda: listens(port), "nginx to answer")
            yield f"https://127.0.0.1:{port}"
        finally:
            nginx.terminate()


def test_the_manuals_configuration_carries_moves_and_live_events_and_hides_the_metrics(tmp_path, server):
    with nginx_before(server.port, tmp_path) as url, visit(url) as http:
        game = new_game(http)
        with http.stream("GET", f"/v1/games/{game['id']}/events") as stream:
            versions = (int(line[3:]) for line in stream.iter_lines() if line.startswith("id:"))
            assert next(versions) == 0
            assert act(http, game).status_code == 200
            assert next(versions) == 1
        assert http.get("/metrics").status_code == 404


def test_it_logs_no_game_id_when_scorpion_is_away(tmp_path, capfd):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with nginx_before(deaf.getsockname()[1], tmp_path) as url, visit(url) as http:
            assert http.get("/v1/games/17a5ae").status_code == 502
    assert "17a5ae" not in capfd.readouterr().err + (tmp_path / "error.log").read_text()

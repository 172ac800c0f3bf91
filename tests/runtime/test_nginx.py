import socket

from tests.runtime.players import act, new_game, visit
from tests.support.nginx import nginx_before


def test_the_manuals_configuration_carries_moves_and_live_events_and_no_metrics(tmp_path, server):
    with nginx_before([server.port], tmp_path) as url, visit(url) as http:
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
        with nginx_before([deaf.getsockname()[1]], tmp_path) as url, visit(url) as http:
            assert http.get("/v1/games/17a5ae").status_code == 502
    assert "17a5ae" not in capfd.readouterr().err + (tmp_path / "error.log").read_text()

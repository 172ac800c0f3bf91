"""The cookie that gives the page its token back."""

import pytest

PATH, ELSEWHERE = "/session/token", {"Origin": "https://elsewhere.example"}


def cookie_of(player, **options):
    return player.send("PUT", PATH, **options).headers["Set-Cookie"]


def test_it_gives_the_token_back_and_authorises_nothing(api):
    player = api.player()
    cookie, *attributes = cookie_of(player).split("; ")
    assert {"HttpOnly", "SameSite=Strict", "Max-Age=34560000"} <= set(attributes)
    assert not any(it.startswith(("Secure", "Path", "Domain")) for it in attributes)

    def send(method, path, cookie=cookie):
        return api.app.test_client(use_cookies=False).open(path, method=method, headers={"Cookie": cookie})

    reply = send("POST", PATH)
    assert (reply.json, reply.headers["Cache-Control"]) == ({"token": player.token}, "no-store")
    assert send("GET", "/v1/players/me").status_code == send("PUT", PATH).status_code == 401
    assert send("POST", PATH, "").status_code == send("POST", PATH, "scorpion=<b>").status_code == 204
    assert "Max-Age=0" in send("DELETE", PATH).headers["Set-Cookie"]


def test_servers_on_two_ports_of_one_host_have_a_cookie_each(api):
    player = api.player()
    cookies = [cookie_of(player, headers={"Origin": f"http://localhost:{port}"}) for port in (8000, 8080)]
    assert [cookie.partition("=")[0] for cookie in cookies] == ["scorpion-8000", "scorpion-8080"]


@pytest.mark.parametrize(
    "https",
    [
        {"base_url": "https://localhost"},
        {"headers": {"X-Forwarded-Proto": "https"}},
        {"headers": {"Origin": "https://cards.example"}},
    ],
)
def test_it_is_secure_on_https(api, https):
    assert "; Secure" in cookie_of(api.player(), **https)


@pytest.mark.parametrize("path", [PATH, f"{PATH}/", "/metrics", "/metrics/"])
def test_no_other_origin_may_use_it_or_the_metrics(api, path):
    for method in ("OPTIONS", "GET", "POST", "PUT", "DELETE"):
        headers = api.send(method, path, headers=ELSEWHERE).headers
        assert [name for name, _ in headers if name.startswith("Access-Control")] == []

import re
from dataclasses import fields
from pathlib import Path

import pytest

from scorpion.runtime.settings import SettingError, Settings, load_settings, misspelt_variables, variable_for

MANUAL = Path(__file__).parents[2] / "docs/operating/running.md"


def documented_defaults():
    return dict(re.findall(r"^\| `(SCORPION_\w+)` \| (.*?) \|", MANUAL.read_text(), re.MULTILINE))


def test_the_manual_lists_every_setting():
    assert sorted(documented_defaults()) == sorted(variable_for(field.name) for field in fields(Settings))


def test_the_manuals_defaults_are_the_real_ones():
    literal = {name: text.strip("`") for name, text in documented_defaults().items() if text.startswith("`")}
    assert len(literal) >= len(fields(Settings)) - 7  # the rest are none, or depend on the machine
    assert load_settings(literal) == Settings()


def test_a_flag_wins_over_its_variable():
    assert load_settings({"SCORPION_PORT": "nonsense"}, port="81").port == 81
    assert load_settings({"SCORPION_PORT": " 82 "}, port=None).port == 82


def test_redis_url_is_the_fallback_that_platforms_provide():
    assert load_settings({"REDIS_URL": "redis://a"}).redis_url == "redis://a"
    assert (
        load_settings({"REDIS_URL": "redis://a", "SCORPION_REDIS_URL": "redis://b"}).redis_url == "redis://b"
    )


def test_a_platforms_port_and_workers_count_when_ours_are_unset():
    platform = {"PORT": "81", "WEB_CONCURRENCY": "3"}
    assert load_settings(platform) == Settings(port=81, workers=3)
    assert load_settings(platform | {"SCORPION_PORT": "82"}, workers="5") == Settings(port=82, workers=5)


@pytest.mark.parametrize("service", ["SCORPION", "SCORPION_REDIS", "SCORPION_WORKER"])
def test_the_variables_of_a_kubernetes_service_are_not_settings(service):
    address = {"PORT": "tcp://10.0.0.7:80", "PORT_80_TCP": "tcp://10.0.0.7:80", "PORT_80_TCP_PORT": "80"}
    address |= {"SERVICE_HOST": "10.0.0.7", "SERVICE_PORT": "80", "SERVICE_PORT_HTTP": "80"}
    environ = {f"{service}_{name}": text for name, text in address.items()}
    assert load_settings(environ) == Settings()
    assert load_settings(environ | {"PORT": "81"}).port == 81
    assert misspelt_variables(environ) == []


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("PORT", "http"),
        ("SCORPION_WORKERS", "0"),
        ("SCORPION_PORT", "80.5"),
        ("SCORPION_RATE_LIMITS", "maybe"),
        ("SCORPION_RATE_GAMES", "10/fortnight"),
        ("SCORPION_IDLE_GAME_DAYS", "nan"),
        ("SCORPION_CORS_ORIGINS", "example.com"),
        ("SCORPION_LOG_LEVEL", "loud"),
        ("SCORPION_DATA_DIR", "~no-such-user/games"),
    ],
)
def test_a_bad_value_is_refused_with_its_name_and_what_it_takes(variable, text):
    with pytest.raises(SettingError, match=f"^{variable} is '{text}', but it must be "):
        load_settings({variable: text})

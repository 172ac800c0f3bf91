"""Every setting, its default, and how it is read from SCORPION_* variables."""

import difflib
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from scorpion.api.http.rates import Rate
from scorpion.runtime.machine import default_workers

T = TypeVar("T")

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
# The usual names under which platforms give these, read when ours is unset.
_PLATFORM_VARIABLES = {"port": "PORT", "workers": "WEB_CONCURRENCY", "redis_url": "REDIS_URL"}
# Kubernetes describes each service in variables: one named scorpion gets SCORPION_PORT=tcp://10.0.0.7:80.
_SERVICE_ADDRESS = re.compile(r"(tcp|udp|sctp)://\S+:[0-9]+")
_SERVICE_VARIABLE = re.compile(r".*_(SERVICE_(HOST|PORT(_\w+)?)|PORT_[0-9]+_(TCP|UDP|SCTP)(_\w+)?)")


class SettingError(Exception):
    """One line that names the setting and says what it takes."""


def _whole(least: int, most: int = 10**9) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,12}", text) or not least <= int(text) <= most:
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return parse


def _positive(most: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) <= most:
                return float(text)
        raise ValueError(f"a number above 0 and at most {most}")

    return parse


def _days_or_for_ever(text: str) -> float:
    try:
        return 0.0 if text == "0" else _positive(3650)(text)
    except ValueError:
        raise ValueError("a number of days up to 3650, or 0 for ever") from None


def _replicas(text: str) -> int | None:
    try:
        return None if text.lower() == "auto" else _whole(0, 100)(text)
    except ValueError as error:
        raise ValueError(f"auto, or {error}") from None


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("on or off")
    return text.lower() in ("on", "true", "yes", "1")


def _log_level(text: str) -> str:
    if text.lower() not in ("debug", "info", "warning", "error"):
        raise ValueError("one of debug, info, warning, error")
    return text.lower()


def _rate(text: str) -> Rate:
    match = re.fullmatch(r"([1-9][0-9]{0,8})\s*/\s*(second|minute|hour|day)", text.lower())
    if not match:
        raise ValueError("a count for each second, minute, hour or day, such as 600/minute")
    return Rate(int(match[1]), _SECONDS[match[2]])


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.strip().rstrip("/") for origin in text.lower().split(","))
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/\s*]+", origin) for origin in origins):
        raise ValueError("* or a list of origins, such as https://a.example,https://b.example")
    return origins


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("a folder, and ~ there names no user with a home") from None


def _setting(default: T, parse: Callable[[str], Any], *, secret: bool = False) -> T:
    return field(default=default, metadata={"parse": parse}, repr=not secret)


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", str)
    port: int = _setting(8000, _whole(0, 65535))
    workers: int = _setting(default_workers(), _whole(1, 256))
    data_dir: Path = field(
        default_factory=lambda: platformdirs.user_data_path("scorpion"), metadata={"parse": _folder}
    )
    log_level: str = _setting("info", _log_level)

    redis_url: str | None = _setting(None, str, secret=True)
    redis_timeout_seconds: float = _setting(2.0, _positive(20))
    redis_wait_replicas: int | None = _setting(None, _replicas)  # None is `auto`
    redis_server: str | None = _setting(None, str)  # the program that the embedded Redis runs
    redis_max_megabytes: int | None = _setting(None, _whole(0))  # of the embedded Redis; 0 is no limit

    cors_origins: tuple[str, ...] = _setting(("*",), _origins)
    trusted_proxies: int | None = _setting(None, _whole(0, 10))  # None trusts one on this machine
    metrics_token: str | None = _setting(None, str, secret=True)
    rate_limits: bool = _setting(True, _switch)
    rate_requests: Rate = _setting(Rate(600_000, 60), _rate)
    rate_games: Rate = _setting(Rate(120_000, 60), _rate)
    rate_solver: Rate = _setting(Rate(120_000, 60), _rate)
    rate_signups: Rate = _setting(Rate(120, 3600), _rate)
    rate_guests: Rate = _setting(Rate(3000, 3600), _rate)
    rate_wrong_codes: Rate = _setting(Rate(30, 3600), _rate)  # for pairing

    idle_game_days: float = _setting(30.0, _positive(3650))
    unplayed_game_days: float = _setting(1.0, _positive(3650))
    ranked_game_days: float = _setting(30.0, _positive(3650))
    results_days: float = _setting(30.0, _positive(3650))
    finished_game_days: float = _setting(0.0, _days_or_for_ever)
    past_board_days: float = _setting(0.0, _days_or_for_ever)
    max_open_games: int = _setting(1000, _whole(1, 10_000))

    max_streams: int = _setting(5000, _whole(0))  # for each worker
    max_streams_per_caller: int = _setting(100, _whole(1))  # for each worker
    heartbeat_seconds: float = _setting(15.0, _positive(60))
    solver_threads: int = _setting(2, _whole(1, 64))  # for each worker
    solver_queue: int = _setting(30, _whole(0, 1000))

    webhooks_allow_private: bool = _setting(False, _switch)


def variable_for(name: str) -> str:
    return f"SCORPION_{name.upper()}"


def _without_services(environ: Mapping[str, str]) -> dict[str, str]:
    return {
        name: text
        for name, text in environ.items()
        if not (
            _SERVICE_VARIABLE.fullmatch(name) or (name.endswith("_PORT") and _SERVICE_ADDRESS.fullmatch(text))
        )
    }


def misspelt_variables(environ: Mapping[str, str] = os.environ) -> list[str]:
    """Advice on near misses alone, since platforms such as Kubernetes add SCORPION_* names of their own."""
    names = [setting.name for setting in fields(Settings)]
    advice = []
    for variable in _without_services(environ):
        name = variable.removeprefix("SCORPION_").lower()
        if variable.startswith("SCORPION_") and variable not in map(variable_for, names):
            for meant in difflib.get_close_matches(name, names, n=1, cutoff=0.8):
                advice.append(f"{variable} is not a setting. Did you mean {variable_for(meant)}?")
    return advice


def load_settings(environ: Mapping[str, str] = os.environ, **flags: object) -> Settings:
    """Read the variables. A flag that is not None wins over its variable."""
    values, environ = {}, _without_services(environ)
    for setting in fields(Settings):
        source, text = variable_for(setting.name), environ.get(variable_for(setting.name), "").strip()
        if flags.get(setting.name) is not None:
            source, text = "--" + setting.name.replace("_", "-"), str(flags[setting.name]).strip()
        elif setting.name in _PLATFORM_VARIABLES and not text:
            source = _PLATFORM_VARIABLES[setting.name]
            text = environ.get(source, "").strip()
        if text:
            try:
                values[setting.name] = setting.metadata["parse"](text)
            except ValueError as error:
                raise SettingError(f"{source} is {text!r}, but it must be {error}.") from None
    return Settings(**values)

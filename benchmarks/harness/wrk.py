"""One run of wrk. It counts only if every reply is a 200, and requests never ran out."""

import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.harness.stack import Target

Lane = Sequence[str]  # requests that must go one after the other

_SCRIPT = Path(__file__).with_suffix(".lua")
SHARED_LANES_A_CONNECTION = 2


class FailedRunError(Exception):
    pass


class RanOutError(FailedRunError):
    pass


class Run(NamedTuple):
    rate: float  # requests a second
    p50: float  # seconds
    p99: float
    cpu: float  # seconds a request, Redis included
    replies: Counter[str]


def request(method: str, path: str, token: str | None = None, body: str = "", key: str | None = None) -> str:
    headers = [f"{method} {path} HTTP/1.1", "Host: bench"]
    if token:
        headers.append(f"Authorization: Bearer {token}")
    if key:
        headers.append(f"Idempotency-Key: {key}")
    if method == "POST":
        headers += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
    return "\r\n".join([*headers, "", body])


def run_wrk(
    target: Target,
    lanes: Sequence[Lane],
    connections: int,
    seconds: int,
    *,
    shared: bool = False,
) -> Run:
    """A lane stays on one connection, unless `shared`: then each request takes whichever is free.

    Keeping to a connection takes a wrk thread for each, which costs the server a little CPU too.
    """
    threads = 1 if shared else connections
    with tempfile.TemporaryDirectory(prefix="scorpion-wrk-") as name:
        folder = Path(name)
        for thread in range(threads):
            own = lanes[thread::threads]
            (folder / f"plan-{thread}").write_bytes(
                "".join("\1".join(lane) + "\1\2" for lane in own).encode()
            )
        command = ["wrk", f"-t{threads}", f"-c{connections}", f"-d{seconds}", "--timeout=60", f"-s{_SCRIPT}"]
        command += [f"http://127.0.0.1:{target.port}", "--", name]
        command += [str(SHARED_LANES_A_CONNECTION * connections if shared else 1)]
        before = sum(target.cpu_seconds())
        wrk = subprocess.run(command, capture_output=True, text=True, timeout=seconds + 60)
        cpu = sum(target.cpu_seconds()) - before
        logs = [[line.split() for line in log.read_text().splitlines()] for log in folder.glob("log-*")]

    replies = Counter(what for log in logs for _, _, what in log if what != "sent")
    ran_out = replies.pop("ran-out", 0)
    if wrk.returncode or "broken connections: 0\n" not in wrk.stdout:
        raise FailedRunError(f"wrk says:\n{wrk.stdout}{wrk.stderr}")
    if set(replies) - {"200"}:
        raise FailedRunError(f"the replies were {dict(replies)}")
    if ran_out:
        raise RanOutError("the prepared requests ran out")
    if not (count := replies.total()):
        raise FailedRunError(f"nothing was answered in {seconds} s")
    speeds = _speeds(logs, connections // threads, seconds)
    return Run(*speeds, cpu / count, replies)


def _speeds(logs: list[list[list[str]]], connections_a_log: int, seconds: int) -> tuple[float, float, float]:
    """The rate, p50 and p99."""
    sendings = [[float(sent) for sent, _, what in log if what == "sent"] for log in logs]
    times = [(float(sent), float(answered)) for log in logs for sent, answered, what in log if what != "sent"]
    end = min(chain(*sendings)) + seconds  # wrk's threads stop one by one after this
    # A connection's first request also waits to be accepted: in a short run, those would be the p99.
    firsts = {sent for log in sendings for sent in log[:connections_a_log]}
    later = [(sent, answered) for sent, answered in times if sent not in firsts]
    latencies = [answered - sent for sent, answered in later or times]
    p50 = median(latencies)
    # A request that was kept waiting until the end must not drop out of the tail.
    unanswered = set(chain(*sendings)) - {sent for sent, _ in times}
    latencies = sorted(latencies + [end - sent for sent in unanswered if end - sent > p50])
    return sum(answered <= end for _, answered in times) / seconds, p50, latencies[len(latencies) * 99 // 100]

"""Scripts take their keys and arguments by name."""

import pytest

from scorpion.store.redis import scripts
from scorpion.store.redis.connection import connect

ECHO = """#!lua flags=no-writes
-- keys: first maybe? pairs[left right] last
-- args: flag items[] rows[a b] word
return {first, maybe or 'absent', #pairs > 0 and pairs[#pairs].right or 'none', last,
  flag, items, rows[1].a, rows[2].b, word, LIMIT}
"""
ARGUMENTS = {
    "flag": True,
    "items": [0, None, False],
    "rows": [{"b": 2, "a": 1}, {"a": 3, "b": 4}],
    "word": "w",
}


@pytest.fixture
def echo(monkeypatch, redis_url):
    read = scripts._read
    monkeypatch.setattr(scripts, "_read", lambda name: ECHO if name == "echo" else read(name))
    with connect(redis_url, 20) as redis:
        yield lambda keys, **arguments: scripts.Script("echo", LIMIT=7)(redis, keys, **arguments)


def test_each_name_gets_its_own_value_whatever_is_absent_before_it(echo):
    keys = {"last": "{k}z", "first": "{k}a", "pairs": [], "unused": "another slot"}
    arguments = [b"1", [b"0", b"", b""], b"1", b"4", b"w", 7]
    assert echo(keys, **ARGUMENTS) == [b"{k}a", b"absent", b"none", b"{k}z", *arguments]
    keys |= {"maybe": "{k}m", "pairs": [{"right": f"{{k}}r{n}", "left": "{k}l"} for n in range(2)]}
    assert echo(keys, **ARGUMENTS) == [b"{k}a", b"{k}m", b"{k}r1", b"{k}z", *arguments]


def test_a_missing_or_unknown_name_is_an_error(echo):
    keys = {"first": "{k}a", "pairs": [], "last": "{k}z"}
    with pytest.raises(TypeError, match="wrod"):
        echo(keys, **ARGUMENTS, wrod="w")
    with pytest.raises(TypeError, match="word"):
        echo(keys, flag=True, items=[], rows=[])
    with pytest.raises(KeyError, match="last"):
        echo({"first": "{k}a", "pairs": []}, **ARGUMENTS)

from tests.compatibility.changelog import unannounced
from tests.compatibility.surface import Surface

CHANGELOG = """## 3.0.0
### Breaks
- `GET /v1/old` has gone: use `GET /v1/new`. So has `SCORPION_A`.
### Fixed
- `SCORPION_B`
## 2.0.0 (bbbbbbb)
### Breaks
- `SCORPION_C`
## 1.0.0 (aaaaaaa)
"""


def test_a_break_is_accepted_only_if_a_later_version_names_it_among_its_breaks():
    settings = [f"setting SCORPION_{name}" for name in ("A", "AB", "B", "C")]
    routes = ["GET /v1/old", "GET /v1/old 200 header ETag", "GET /v1/new", "GET /v1/new 200 header ETag"]
    breaks = Surface(["GET /v1/new"]).breaks(Surface(settings + routes))
    left = ["gone: GET /v1/new 200 header ETag", "gone: setting SCORPION_AB", "gone: setting SCORPION_B"]
    assert unannounced(breaks, "aaaaaaa", CHANGELOG) == left
    assert unannounced(breaks, "bbbbbbb", CHANGELOG) == [*left, "gone: setting SCORPION_C"]

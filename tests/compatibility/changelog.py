"""Which breaks CHANGELOG.md owns up to."""

import re

from tests.support.releases import ROOT


def unannounced(breaks, commit, changelog=None):
    """The lines that do not end in a name that is quoted under "Breaks" in a version after this commit's."""
    later, heading, _ = (changelog or (ROOT / "CHANGELOG.md").read_text("utf-8")).partition(f"({commit})\n")
    assert heading, f"No heading in the changelog ends in ({commit})."
    sections = re.findall(r"^### Breaks\n(.*?)(?=^#)", later, re.DOTALL | re.MULTILINE)
    names = re.findall(r"`([^`]+)`", "".join(sections))
    return [line for line in breaks if not any(re.search(rf"(^|\W){re.escape(it)}$", line) for it in names)]

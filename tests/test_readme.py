"""The README's examples, run as they are written, and the manual's links."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_curl_examples_print_what_is_shown(server):
    script = "".join(blocks("sh")).replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, check=True).stdout
    (table,) = blocks("text")
    assert printed.startswith(table)
    hint, undone, solved = json.loads("[" + printed.removeprefix(table).replace("}{", "},{") + "]")
    assert (hint["action"]["type"], undone["moves"], solved["status"]) == ("move", 0, "won")


def test_the_bot_is_the_example_that_is_tested_and_takes_15_lines():
    (bot,) = blocks("python")
    assert bot == (ROOT / "examples" / "bot.py").read_text()
    assert len(bot.splitlines()) <= 15


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings
        ]


def test_every_page_that_the_code_names_exists():
    folders = ("service", "examples", "benchmarks", "tests")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    sources += [ROOT / name for name in ("openapi.yaml", "Makefile", "Dockerfile", "docker-compose.yml")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_readme_leads_to_every_page():
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"]({page})" not in README] == []

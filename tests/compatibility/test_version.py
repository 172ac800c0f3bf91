import tomllib

from tests.support.releases import RELEASES, ROOT, TODAY, install


def test_the_command_prints_the_version_of_pyproject_which_no_release_has():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    printed = TODAY.run("-m", "scorpion", "--version")
    assert printed == f"scorpion, version {version}\n"
    assert printed not in [install(commit).run("-m", "scorpion", "--version") for commit in RELEASES]

import re
from pathlib import Path


def test_the_guides_code_runs():
    guide = (Path(__file__).parents[2] / "docs/guides/gymnasium.md").read_text()
    names = {}
    for block in re.findall(r"```python\n(.*?)```", guide, re.DOTALL):
        exec(block, names)
    assert names["observation"] in names["env"].observation_space
    assert names["observations"] in names["envs"].observation_space

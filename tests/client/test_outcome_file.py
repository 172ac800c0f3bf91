import pytest

from scorpion.arena.outcomes import Conditions, Outcome, OutcomeFile, UnusableFile

CONDITIONS = Conditions("wasp", "open", "stay", 500, None)
WON, LOST = Outcome("abc", "won", 52, 60, False, True), Outcome(None, "stuck", 2, 9, True, False)
STRATEGY = 'my "bøt", v2.py:choose'


@pytest.fixture(params=["rows.csv", "rows.jsonl"])
def path(request, tmp_path):
    with OutcomeFile(tmp_path / request.param, CONDITIONS) as file:
        file.add("random", STRATEGY, WON)
        file.add("random", STRATEGY, LOST)
    return tmp_path / request.param


def taken_from(file):
    return list(iter(lambda: file.take("random", STRATEGY), None))


def test_a_file_that_is_cut_anywhere_is_completed(path):
    content = path.read_bytes()
    for length in range(len(content) + 1):
        path.write_bytes(content[:length])
        with OutcomeFile(path, CONDITIONS) as file:
            earlier = taken_from(file)
            assert earlier == [WON, LOST][: len(earlier)]
            for outcome in [WON, LOST][len(earlier) :]:
                file.add("random", STRATEGY, outcome)
        assert path.read_bytes() == content, length
    assert len(earlier) == 2


def test_a_file_that_a_spreadsheet_or_an_editor_saved_is_read(path):
    text = path.read_text().replace("\n", "\r\n") + "\r\n"
    path.write_bytes((text.replace("true", "TRUE") if path.suffix == ".csv" else text).encode("utf-8-sig"))
    with OutcomeFile(path, CONDITIONS) as file:
        assert taken_from(file) == [WON, LOST]


def test_another_runs_file_is_refused_and_left_alone(path):
    content = path.read_bytes().rstrip()
    path.write_bytes(content)
    with pytest.raises(UnusableFile, match="its variant is wasp, not scorpion"):
        OutcomeFile(path, CONDITIONS._replace(variant="scorpion"))
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "content", [b"my notes", b"\nmy notes", b"a,b\n1,2\n", b'{"a": 1}\n', b"\xff\x00\rPK"]
)
def test_some_other_file_is_refused_and_left_alone(content, path):
    path.write_bytes(content)
    with pytest.raises(UnusableFile, match=path.name):
        OutcomeFile(path, CONDITIONS)
    assert path.read_bytes() == content


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UnusableFile, match="No such file"):
        OutcomeFile(tmp_path / "absent/rows.csv", CONDITIONS)

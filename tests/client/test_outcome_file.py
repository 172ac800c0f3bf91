import pytest

from scorpion.arena.outcome_file import Conditions, OutcomeFile, UnusableFile
from scorpion.arena.outcomes import Outcome

CONDITIONS = Conditions("wasp", "open", "stay", 500, "ada")
WON, LOST = Outcome("abc", "won", 52, 60, False, True), Outcome(None, "stuck", 2, 9, True, False)
STRATEGY = 'my "bøt", v2.py:choose'


def opened(path, **others):
    return OutcomeFile(path, CONDITIONS._replace(**others))


@pytest.fixture(params=["rows.csv", "rows.jsonl"])
def path(request, tmp_path):
    with opened(tmp_path / request.param) as file:
        file.add("random", STRATEGY, WON)
        file.add("random", STRATEGY, LOST)
    return tmp_path / request.param


def taken_from(file):
    return list(iter(lambda: file.take("random", STRATEGY), None))


def test_a_row_that_is_torn_anywhere_is_named_or_played_again_and_never_cut(path):
    content = path.read_bytes().rstrip()
    *earlier, last = content.splitlines()
    for length in range(len(content) - len(last) + 1, len(content)):
        path.write_bytes(content[:length])
        try:
            with opened(path) as file:
                assert taken_from(file) == [WON] and b"wa" not in content[:length].splitlines()[-1]
        except UnusableFile as error:
            assert f"line {len(earlier) + 1}" in str(error).lower()
        assert path.read_bytes().startswith(content[:length])


def test_a_file_that_a_spreadsheet_or_an_editor_saved_is_read(path):
    text = path.read_text().replace("\n", "\r\n") + "\r\n"
    path.write_bytes((text.replace("true", "TRUE") if path.suffix == ".csv" else text).encode("utf-8-sig"))
    with opened(path) as file:
        assert taken_from(file) == [WON, LOST]


def test_another_runs_file_is_refused_and_left_alone(path):
    content = path.read_bytes().rstrip()
    path.write_bytes(content)
    with pytest.raises(UnusableFile, match="its variant is wasp, not scorpion"):
        opened(path, variant="scorpion")
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "content", [b"my notes", b"\nmy notes", b"a,b\n1,2\n", b'{"a": 1}\n', b"\xff\x00\rPK"]
)
def test_some_other_file_is_refused_and_left_alone(content, path):
    path.write_bytes(content)
    with pytest.raises(UnusableFile, match=path.name):
        opened(path)
    assert path.read_bytes() == content


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UnusableFile, match="No such file"):
        opened(tmp_path / "absent/rows.csv")


HEADER = (
    "deal,strategy,variant,reserve,completed_runs,max_actions,player,game,end_reason,score,moves,assisted,won"
)
ROW = "{},greedy,wasp,open,stay,500,ada,,stuck,2,9,true,false"


def table(*deals):
    return [line.split(",") for line in (HEADER, *map(ROW.format, deals))]


def saved(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(rows, end="\r"),
        lambda rows: saved(rows, ";", "\r\n").replace("true", "TRUE").replace("false", "FALSE"),
        lambda rows: saved(rows, "\t"),
        lambda rows: saved(row[::-1] for row in rows),
        lambda rows: saved(
            [["note", *rows[0]], ['"two\nlines, quoted"', *rows[1]], *(["", *it] for it in rows[2:])]
        ),
        lambda rows: "sep=;\nWeek 1\n\n" + saved(rows, ";"),
        lambda rows: (
            saved(rows).replace("completed_runs", "Completed runs", 1).replace("deal", "\ufeffDeal", 1)
        ),
        lambda rows: saved([*rows[:2], [""] * 13, ["Total", *[""] * 8, "2"], rows[0], *rows[2:]]),
        lambda rows: saved(rows).replace("1000005", '"1,000,005"'),
        lambda rows: saved(rows).replace("1000005", "1.000005E+06"),
        lambda rows: saved(rows).replace("1000005", "1.000005E+006"),
        lambda rows: saved(rows).replace(",,", ",NA,", 1),
        lambda rows: saved(rows).upper(),
    ],
    ids=[
        "cr",
        "semicolons",
        "tabs",
        "reordered",
        "notes",
        "title",
        "headings",
        "totals",
        "grouped",
        "exponent",
        "long exponent",
        "R",
        "capitals",
    ],
)
@pytest.mark.parametrize("has_last_line_end", [True, False])
def test_a_csv_is_read_by_its_header_and_goes_on_in_its_own_form(save, has_last_line_end, tmp_path):
    path, text = tmp_path / "rows.csv", save(table(1000005))
    path.write_bytes((text if has_last_line_end else text.rstrip("\r\n")).encode())
    with opened(path) as file:
        assert (file.earlier_rows, file.take("1000005", "greedy")) == (1, LOST)
        file.add("37", "greedy", LOST)
    assert path.read_bytes().decode().startswith(text.rstrip("\r\n"))
    with opened(path) as file:
        assert (file.earlier_rows, file.take("37", "greedy")) == (2, LOST)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved(table("1.23457E+11")), r"line 2, the deal is '1.23457E\+11'. A spreadsheet has rounded"),
        (saved(table(5, "1,23457E+11"), ";").replace("1;23457", "1,23457"), "line 3, the deal .* rounded"),
        (saved(table(*["12345678901234500000"] * 2)), "line 3, the deal is 12345678901234500000, as is"),
        (saved(table("5 May")), "line 2, the deal is '5 May'. That names no deal"),
        (saved(table(5)).replace("false", "FALSCH"), "line 2, the won is 'FALSCH', not true or false"),
        (saved(table(5)).replace(",9,", ",,"), "line 2, the moves is empty"),
        (saved(row[:-1] for row in table(5)), "header lacks won"),
        (saved([*row, row[0]] for row in table(5)), "header has deal twice"),
        (saved(table(5)).replace("greedy", "gr\udce9edy"), "line 2, the strategy is not in UTF-8"),
        (saved(table(5)) + '6,"greedy\n7\n', "is not CSV"),
    ],
    ids=lambda value: str(value)[-24:].encode("ascii", "replace").decode(),
)
@pytest.mark.parametrize("has_last_line_end", [True, False])
def test_a_cell_that_cannot_be_read_is_named_and_nothing_is_cut(text, cause, has_last_line_end, tmp_path):
    content = (text if has_last_line_end else text.rstrip()).encode(errors="surrogateescape")
    (path := tmp_path / "rows.csv").write_bytes(content)
    with pytest.raises(UnusableFile, match=cause):
        opened(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "note",
    [
        "added by me",
        "8,games",
        "2026,checked by Ann",
        ",,,,,,,,,26,41,,",
        ",Ada: rerun,,,,,,,,,,,",
        "Run on Monday, by Ada",
        "2026-12-24 rerun",
    ],
)
@pytest.mark.parametrize("first_column", [0, 1])
def test_a_note_on_the_last_line_is_never_taken_for_a_torn_row(note, first_column, tmp_path):
    text = saved(row[first_column:] + row[:first_column] for row in table(5)) + note
    (path := tmp_path / "rows.csv").write_text(text)
    with opened(path) as file:
        assert file.earlier_rows == 1
    assert path.read_text() == text + "\n"

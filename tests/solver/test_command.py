import pytest
from click.testing import CliRunner

from scorpion.runtime.commands.solve import solve


def run(*arguments):
    return CliRunner().invoke(solve, arguments)


def test_one_deal_gets_its_verdict_and_its_plays():
    lines = run("5").stdout.splitlines()
    assert lines[0] == "5 winnable"
    assert lines.count("deal the reserve") == 1
    assert all(" to column " in line for line in lines[1:] if line != "deal the reserve")


def test_a_range_gets_a_line_for_each_deal_and_a_summary():
    result = run("4-5")
    assert result.stdout == "4 unwinnable\n5 winnable\n"
    assert result.stderr.startswith("2 deals: 1 winnable (50.0%), 1 unwinnable (50.0%), 0 unknown (0.0%); ")


def test_the_flags_choose_the_rules_and_the_budget():
    assert "deal the reserve" not in run("5", "--reserve", "open", "--completed-runs", "clear").stdout
    assert run("1-6", "--variant", "wasp").stdout.count(" winnable") > 2
    assert run("5", "--budget", "3").stdout == "5 unknown\n"


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        ("five", "such as 5"),
        ("1-", "such as 5"),
        ("9-3", "lower number"),
        ("0", "from 1"),
        ("1" * 21, "from 1"),
    ],
)
def test_a_bad_deal_number_is_refused_with_its_cause(deals, cause):
    result = run(deals)
    assert result.exit_code == 2
    assert cause in result.stderr

"""A variant is one record. These tests add two to a copy of the package, change nothing else, and play."""

import shutil
import subprocess

import pytest

from scorpion.client import Client
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.variants import VARIANTS
from tests.support.releases import TODAY, Code
from tests.support.servers import faults_in

WASP_II = """Variant(
    name="wasp_ii",
    title="Wasp II",
    number=200,
    column_height=7,
    face_down=(3, 3, 3, 0, 0, 0, 0),
    kings_only=False,
    fewest_wins={"when_stuck": (5, 20), "anytime": (2, 9), "open": (2, 10)},
    curve=_ANY_CARD,
    skill=Skill(
        {None: 4.5, "easy": 6, "medium": 4.5, "hard": 3.5}, {"when_stuck": 0, "anytime": 0, "open": 0}, -1.6
    ),
),"""
TEN_COLUMNS = (
    WASP_II.replace("wasp_ii", "ten")
    .replace("Wasp II", "Ten")
    .replace("200", "201")
    .replace("height=7", "height=5")
    .replace("(3, 3, 3, 0,", "(0, 0, 0, 0, 0, 0, 0,")
)


def package_with(records, folder):
    package = shutil.copytree(TODAY.folder / "scorpion", folder / "scorpion")
    file, opening = package / "rules/variants.py", "VARIANTS = by_name("
    assert opening in file.read_text()
    file.write_text(file.read_text().replace(opening, opening + records))
    return Code(folder)


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    return package_with(WASP_II + TEN_COLUMNS, tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="module")
def url(code, tmp_path_factory):
    with code.server(tmp_path_factory.mktemp("server"), redis_timeout_seconds=20) as server:
        yield server.url
        assert not faults_in(server.output())


@pytest.fixture
def client(url):
    with Client(url) as anonymous, Client(url, token=anonymous.sign_up("Ann", kind="human").token) as client:
        yield client


def win(client, variant, difficulty="easy"):
    """Following the hints wins most winnable deals. Gives the number of games that it took."""
    for games in range(1, 100):
        game = client.start_game(variant=variant, deal="winnable", difficulty=difficulty)
        if client.play(game, lambda game: client.hint(game).action).won:
            return games
    raise AssertionError(f"The hints never won {variant}.")


def test_it_is_played_with_hints_levels_statistics_and_boards(client):
    (listed,) = (variant for variant in client.variants() if variant.id == "wasp_ii")
    assert (listed.name, listed.empty_column_takes) == ("Wasp II", "any")

    for level in (None, *DIFFICULTIES):
        game = client.start_game(variant="wasp_ii", deal="winnable", difficulty=level, ranked=False)
        assert [column.hidden for column in game.columns] == [3, 3, 3, 0, 0, 0, 0]
        assert game.deal.difficulty == level
        assert 0 < client.hint(game).win_chance < 1
        assert client.act(game, *client.solution(game).actions).won
    assert 0 < client.hint(client.start_game(variant="wasp_ii", deal=5)).win_chance < 1
    assert client.start_game(variant="wasp_ii", deal="daily", ranked=False).rules.variant == "wasp_ii"

    played = win(client, "wasp_ii")
    totals = client.stats().variants["wasp_ii"]
    assert (totals.played, totals.wins) == (played, 1)
    board = client.leaderboard("wins", variant="wasp_ii", deal="winnable", difficulty="easy", around="me")
    assert [row.wins for row in board.rows if row.player.id == client.me().id] == [1]


def test_grand_tour_neither_needs_it_nor_takes_it_for_another(client):
    def has_toured(client):
        return "all_variants" in {earned.id for earned in client.earned_achievements()}

    *others, last = VARIANTS
    for variant in ("wasp_ii", *others):
        win(client, variant)
    assert not has_toured(client)
    win(client, last)  # and never `ten`
    assert has_toured(client)


def test_a_text_that_names_no_variant_means_what_it_did(code):
    program = """
from scorpion.sim import Position
for variant in ("wasp_ii", "ten", "scorpion", "three_blind_mice"):
    text = str(Position.deal(5, variant=variant))
    unnamed = text if variant in ("wasp_ii", "ten") else text.partition("Rules:")[0]
    print(Position.parse(unnamed).rules.variant)
"""
    assert code.run("-c", program).split() == ["wasp_ii", "ten", "scorpion", "three_blind_mice"]


def test_a_variant_that_lacks_a_part_fails_at_import(tmp_path):
    code = package_with(WASP_II.replace(', "open": (2, 10)', ""), tmp_path)
    done = subprocess.run(code.python("-c", "import scorpion.rules.variants"), capture_output=True, text=True)
    assert "The variant wasp_ii needs levels for each reserve rule." in done.stderr

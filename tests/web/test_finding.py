"""Finding one's way: long boards, replays and help."""

from urllib.parse import urlencode

from playwright.sync_api import expect


def test_a_long_board_is_paged_and_ends_in_the_players_own_row(visitor, referee):
    rules = {"variant": "scorpion_ii", "reserve": "open", "completed_runs": "clear"}  # a board of its own
    players = {}
    for number in range(1, 56):
        player = referee.sign_up(f"Player {number}")
        game = referee.start(player=player, deal={"kind": "random"}, **rules)
        referee.act(game, {"type": "resign"}, player=player)
        players[player["name"]] = player
    board = referee.call("GET", f"/leaderboards/best_game?limit=200&{urlencode(rules)}")
    names = [row["player"]["name"] for row in board["items"]]
    assert len(names) == 55

    referee.start(player=players[names[51]], deal={"kind": "random"}, **rules)
    visitor.join(players[names[51]]).press("Leaders")
    top = visitor.dialog.get_by_role("rowheader")
    for shown in (20, 40):
        expect(top).to_have_text([*names[:shown], names[51]])
        visitor.press("Show more")
    expect(top).to_have_text(names)
    expect(visitor.button("Show more")).to_be_hidden()
    top.last.get_by_role("link").click()
    visitor.sees_game(board["items"][-1]["game_id"])
    visitor.sees_no_dialog()


def test_somebody_who_climbs_between_two_pages_is_not_skipped(visitor, referee):
    players = [referee.sign_up(f"Player {number}") for number in range(22)]
    cup = referee.tournament(players[0], rounds=1)
    for player in players:
        referee.start_round(cup, player)
    board = f"/tournaments/{cup['id']}/leaderboard"
    last = referee.call("GET", board)["items"][-1]["player"]
    visitor.visit(f"#tournament={cup['id']}")
    names = visitor.dialog.get_by_role("rowheader")
    expect(names).to_have_count(20)

    climber = next(player for player in players if player["id"] == last["id"])
    referee.win_secret_game(referee.start_round(cup, climber), climber)
    visitor.press("Show more")
    expect(names).to_have_count(22)
    expect(names.first).to_have_text(last["name"])


def test_a_finished_games_link_opens_a_replay_that_tells_each_step_and_keeps_its_place(new_visitor, referee):
    game = referee.act(referee.move(referee.start(), "7D"), {"type": "undo"}, {"type": "resign"})
    visitor = new_visitor().open(game)
    visitor.press("Review")
    link = visitor.dialog.get_by_label("Link to this game's replay").input_value()

    friend = new_visitor()
    friend.page.goto(link)
    friend.sees_game(game["id"]).keys("End")
    expect(friend.toast).to_have_text("The game was given up.")
    friend.keys("ArrowLeft")
    expect(friend.toast).to_have_text("Undo: 7 of diamonds to column 5.")
    friend.page.reload()
    expect(friend.subtitle).to_have_text("Replay 2/3 · Deal 1")
    expect(friend.button("Play")).to_be_visible()
    friend.keys("Home", "ArrowRight")
    expect(friend.toast).to_have_text("7 of diamonds to column 1.")


def test_see_that_move_marks_the_card(visitor, referee):
    game = referee.lost_game()
    mistake = referee.call("GET", f"/games/{game['id']}/review")["mistake"]
    visitor.open(game).press("Review")
    expect(visitor.dialog).to_contain_text(f"to column {mistake['action']['to'] + 1}, threw the win away")
    visitor.press("See that move")
    visitor.sees_version(mistake["version"] - 1)
    expect(visitor.page.locator(".hinted")).to_have_attribute("data-card", mistake["action"]["card"])
    visitor.press("My game")
    expect(visitor.page.locator("#arrow, .hinted, .target")).to_have_count(0)


def test_help_explains_the_words_that_the_game_uses(visitor, referee):
    visitor.open(referee.start()).press("Help")
    for told in ("Tap it to deal", "even while this page is closed"):
        expect(visitor.dialog).to_contain_text(told)
    for term in ("The score", "The reserve", "Face-down cards", "A useful move"):
        expect(visitor.dialog.get_by_text(term, exact=True)).to_be_attached()


def test_help_says_only_what_holds_for_this_reserve(visitor, referee):
    for reserve, deals in (("open", 0), ("when_stuck", 1)):
        visitor.open(referee.start(reserve=reserve)).keys("?")
        expect(visitor.dialog).to_contain_text("left over from the deal")
        expect(visitor.dialog.get_by_text("Tap it to deal")).to_have_count(deals)
        visitor.press("Close")


def test_the_winnable_boards_say_that_they_leave_the_levels_out(visitor, referee, player):
    referee.start(player=player, deal={"kind": "winnable"})
    visitor.join(player).press("Leaders")
    expect(visitor.dialog).to_contain_text("Easy, Medium and Hard games have boards of their own")


def test_stacked_accents_paint_only_their_own_row(visitor, referee, player):
    tall = referee.sign_up("A" + "\u0301" * 37)
    cup = referee.tournament(player, rounds=1)
    referee.win_secret_game(referee.start_round(cup, player), player)
    referee.start_round(cup, tall)
    visitor.visit(f"#tournament={cup['id']}")
    first, second = (visitor.dialog.locator("[part~=row]").nth(place) for place in range(2))
    expect(second).to_contain_text("playing")
    picture = first.screenshot()
    second.locator("bdi").evaluate("name => name.textContent = 'A'")
    assert first.screenshot() == picture

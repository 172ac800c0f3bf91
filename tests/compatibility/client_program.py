"""A program written against the released client: `client_program.py URL APP_KEY`."""

import sys

from scorpion.client import Client, GameOver, IllegalMove, InvalidRequest, StaleVersion


def refused(error, call, *arguments, **options):
    try:
        call(*arguments, **options)
    except error:
        return True
    return False


url, key = sys.argv[1:]
with Client(url) as anonymous:
    newcomer = anonymous.sign_up("Old client")
    assert len(list(anonymous.variants())) >= 4
    assert anonymous.daily().commitment
    assert list(anonymous.achievements())

with Client(url, token=newcomer.token) as client:
    first = client.start_game(deal=5)
    game = client.act(first, client.hint(first).action)
    assert refused(StaleVersion, client.deal, first)
    assert refused(IllegalMove, client.move, game, game.columns[0].cards[-1], 0)
    assert refused(InvalidRequest, client.start_game, variant="spider")
    game = client.restart(client.redo(client.undo(game)))
    game = client.act(game, *client.solution(game).actions)
    assert game.won
    assert refused(GameOver, client.resign, game)
    assert client.review(game).verdict == "winnable"
    assert len(list(client.history(game))) == game.version
    assert [seen.version for seen in client.follow(game)] == [game.version]
    assert len({game, client.review(game), client.hint(client.start_game(deal=5, ranked=False))}) == 3
    client.delete_game(client.copy_game(game, version=1))

    ranked = client.play(client.start_game(), lambda game: game.useful_actions[0])
    assert ranked.ranked and ranked.over
    client.resign(client.start_game(deal="daily"))
    assert len(list(client.my_games())) == 4
    assert len(list(client.my_dailies())) == 1
    assert client.leaderboard("best_game", kind="bot", players=[newcomer.id]).rows[0].score == ranked.score
    assert client.daily_leaderboard(kind="bot", players=[newcomer.id]).rows
    assert client.update_me(preferences={"a": 1}).preferences == client.me().preferences == {"a": 1}
    client.revoke_token(client.add_token("Phone").id)
    assert len(list(client.tokens())) == 1
    assert client.stats() == client.stats(client.player(newcomer.id).id)
    list(client.earned_achievements())
    client.delete_me()

with Client(url, token=key) as app:
    assert app.app().id
    assert app.put_app_player("old client", name="Member").id == app.app_player("old client").id
    assert app.add_app_player_token("old client").token
    app.revoke_app_player_tokens("old client")
    app.delete_app_player("old client")
    assert [result for page in app.result_pages() for result in page.results]

print("played")

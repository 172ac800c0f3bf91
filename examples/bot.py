from scorpion.client import Action, Client, Game


def choose(game: Game) -> Action:
    """Dig where the most cards lie face down."""
    hidden = {card: column.hidden for column in game.columns for card in column.cards}
    return max(game.useful_actions, key=lambda action: hidden.get(action.card or "", -1))


if __name__ == "__main__":
    with Client() as client:  # the service at SCORPION_URL, or else on this machine
        for number in range(1, 21):
            game = client.play(client.start_game(deal=number), choose)
            print(f"Deal {number}: {game.status} with {game.score} points")

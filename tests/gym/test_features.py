import numpy as np

from scorpion.gym import ScorpionEnv, card_features
from scorpion.rules.cards import CHILD, DECK, PARENT, RANKS
from scorpion.sim import Position, winnable_deals
from tests.sim.games import every_rule_set, options_of


def expected_row(position, card):
    """As the guide's table says."""
    row, shown = np.zeros(22), {card for column in position.columns for card in column.cards}
    row[[1, 2, 10, 11]] = (
        card in position.reserve.cards,
        card[1] in position.completed,
        RANKS.index(card[0]) / 12,
        card[0] == "K",
    )
    for number, column in enumerate(position.columns):
        if card in column.cards:
            pile = ["??"] * column.hidden + list(column.cards)
            depth = pile.index(card)
            beneath = pile[depth - 1] if depth else None
            row[[0, 12 + number]] = 1
            row[3:7] = (
                card == pile[-1],
                beneath == PARENT.get(card),
                beneath == "??",
                CHILD.get(beneath) in shown,
            )
            row[7:10] = (len(pile) - depth - 1) / 13, depth / 13, column.hidden / 3
    return row


@every_rule_set
def test_each_cards_row_says_where_it_lies_for_one_game_or_many(rules):
    (deal,) = winnable_deals(1, **options_of(rules))
    env = ScorpionEnv(deals=[deal], **options_of(rules))
    observations, positions = [env.reset()[0]], [env.position]
    for action in Position.deal(deal, **options_of(rules)).solve().actions:
        observations.append(env.step(env.encode(action))[0])
        positions.append(env.position)
    batch = card_features({name: np.stack([one[name] for one in observations]) for name in observations[0]})
    assert batch.dtype == np.float32
    assert np.allclose(batch, [[expected_row(position, card) for card in DECK] for position in positions])
    for place in (0, -1):
        assert (card_features(observations[place]) == batch[place]).all()

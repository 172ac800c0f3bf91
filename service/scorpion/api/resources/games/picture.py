"""A game as an SVG picture, drawn from its reply. It holds no text that a user wrote."""

from typing import Any

from scorpion.rules.variants import VARIANTS
from scorpion.words.cards import name_of

_WIDTH, _HEIGHT, _GAP = 72, 100, 12
_DOWN_STEP, _UP_STEP = 12, 28
_TOP = _HEIGHT + 52
# The variation selector keeps phones from drawing a suit as an emoji.
_SUITS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}


def draw_picture(game: dict[str, Any]) -> str:
    width = _left(len(game["columns"]))
    reserve = game["reserve"]
    title = VARIANTS[game["rules"]["variant"]].title
    summary = f"{game['status'].title()}: score {game['score']}, {game['moves']} moves"
    cards = reserve["cards"] or [None] * reserve["count"]
    shapes = [_card(card, _left(place), _GAP) for place, card in enumerate(cards)]
    shapes += [
        _text(width - _GAP, 40, title, 24, "#fff", "end"),
        _text(width - _GAP, 68, summary, 15, "#d7eadf", "end"),
        _text(width - _GAP, 100, " ".join(_SUITS[suit] for suit in game["completed"]), 24, "#f4d06f", "end"),
    ]
    bottom = _TOP + _HEIGHT
    for index, column in enumerate(game["columns"]):
        x, y = _left(index), _TOP
        shapes += [
            _text(x + _WIDTH // 2, y - 10, str(index), 14, "#d7eadf", "middle"),
            _rectangle(x, y, "#ffffff14", "#ffffff40"),
        ]
        for card in [None] * column["hidden"] + list(column["cards"]):
            shapes.append(_card(card, x, y))
            bottom = max(bottom, y + _HEIGHT)
            y += _UP_STEP if card else _DOWN_STEP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + _GAP}" '
        f'viewBox="0 0 {width} {bottom + _GAP}" role="img" font-family="sans-serif" font-weight="bold">'
        f'<title>{title}. {summary}</title><rect width="100%" height="100%" fill="#17603f"/>'
        f"{''.join(shapes)}</svg>\n"
    )


def _left(column: int) -> int:
    return _GAP + column * (_WIDTH + _GAP)


def _card(card: str | None, x: int, y: int) -> str:
    if card is None:
        return _rectangle(x, y, "#2b4a8b", "#dfe6f5")
    colour, suit = "#c1121f" if card[1] in "DH" else "#1b1b1b", _SUITS[card[1]]
    return (
        f'<g data-card="{card}"><title>{name_of(card)}</title>{_rectangle(x, y, "#fffdf7", "#888")}'
        f"{_text(x + 6, y + 21, card[0].replace('T', '10') + suit, 20, colour, 'start')}"
        f"{_text(x + _WIDTH // 2, y + 80, suit, 48, colour, 'middle')}</g>"
    )


def _rectangle(x: int, y: int, fill: str, stroke: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="7" fill="{fill}" stroke="{stroke}"/>'
    )


def _text(x: int, y: int, words: str, size: int, colour: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{words}</text>'

"""Reading cards, names, deal numbers and decks as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from numbers import Integral
from typing import TypeVar

from scorpion.rules.cards import DECK, INDEX, Card, Cards
from scorpion.rules.deals import FIRST_MERSENNE_NUMBER, MAX_DEAL_NUMBER
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, Rules
from scorpion.words.sentences import A_LIST, AN_OBJECT, Sentence, say

Name = TypeVar("Name", bound=str)

DASH = re.compile(r"[-\u2010-\u2015]")

_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f ")
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_BETWEEN_CARDS = re.compile(r"[\s,;]+")
_SPACE_INSIDE_CARD = re.compile(r"(?<![^\s,;])(10|[02-9ATJQK]) (?=[CDHS♣♧♦♢♥♡♠♤](?!\w))", re.IGNORECASE)
_DEAL_NUMBER = re.compile(
    r"""(?:\#\ ?)? (?P<ms>ms\ ?)? (?P<digits>
          [+-]?[0-9]{1,40}
        | [0-9]{1,3} (?P<mark>[,'’_\ ]) (?:[0-9]{2,3}(?P=mark)){0,12} [0-9]{3}
        | [0-9]{1,3} (?:\.[0-9]{3}){2,12}  # with one dot, "1.000" may be 1 or a thousand
        # In blocks, as a long code is written. "1-1000" looks like a range, and "2026-12-24" like a date.
        | [0-9]{1,5} (?:[-_\ ][0-9]{3,5}){1,10} [-_\ ][0-9]{1,5}
        | [0-9]{4}[-_\ ][0-9]{4} | [0-9]{5}[-_\ ][0-9]{5}
    ) (?:\.0{1,2})?""",
    re.VERBOSE,
)
_IN_EXPONENT_FORM = re.compile(r"([0-9]+)(?:[.,]([0-9]*))?E\+?0*([0-9]{1,9})", re.IGNORECASE)


class Misread(ValueError):
    """Input that cannot be read."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence


def shown(value: object) -> str:
    """A caller's value, for an error message."""
    kinds: dict[type, str] = {bool: str(value).lower(), list: A_LIST, dict: AN_OBJECT, type(None): "null"}
    quoted = kinds.get(type(value)) or repr(value)
    return quoted if len(quoted) <= 40 else quoted[:39] + "…"


def spelling(word: str) -> str:
    """ "Three Blind Mice" as "three_blind_mice"."""
    return _SEPARATORS.sub("_", _normal(word).lower())


def read_choice(value: object, names: Collection[Name]) -> Name:
    """Case, spaces, dashes and underscores do not matter."""
    if isinstance(value, str):
        wanted = spelling(value).replace("_", "")
        for name in names:
            if wanted == name.replace("_", ""):
                return name
    raise Misread(say("not_a_choice", choices=list(names), value=shown(value)))


def read_rules(variant: object, reserve: object, completed_runs: object) -> Rules:
    return Rules(
        VARIANTS[read_choice(variant, VARIANTS)],
        read_choice(reserve, RESERVE_RULES),
        read_choice(completed_runs, RUNS_RULES),
    )


def read_card(value: object) -> Card:
    """ "10h", "0H" and "10♥" are all "TH"."""
    if isinstance(value, str):
        card = re.sub("^1?0", "T", _normal(value).translate(_SUIT_SIGNS).upper())
        if card in INDEX:
            return card
    raise Misread(say("not_a_card", value=shown(value)))


def split_cards(text: str) -> list[str]:
    """The words of a list of cards, which spaces, commas or semicolons part."""
    return [word for word in _BETWEEN_CARDS.split(_SPACE_INSIDE_CARD.sub(r"\1", _normal(text))) if word]


def read_deck(value: str | Iterable[object]) -> Cards:
    """52 different cards, as a list or as one line of text."""
    deck = tuple(map(read_card, split_cards(value) if isinstance(value, str) else value))
    counts = Counter(deck)
    repeated = [card for card, times in counts.items() if times > 1]
    missing = [card for card in DECK if card not in counts]
    if repeated or missing:
        fault = ".both" if repeated and missing else ".short" if missing else ".long"
        case = "" if len(deck) == len(DECK) else fault
        raise Misread(say(f"wrong_deck{case}", count=len(deck), repeated=repeated, missing=missing))
    return deck


def read_deal_number(value: object) -> int:
    """A whole number, with its digits grouped or not, or as PySolFC shows it: "#ms5" is 5."""
    if isinstance(value, str) and (exponent := _IN_EXPONENT_FORM.fullmatch(value.strip())):
        whole, fraction, power = exponent.groups("")
        lost_digits = int(power) - len(fraction)
        if lost_digits > 0:
            raise Misread(say("rounded_deal_number", value=shown(value)))
        value = value if lost_digits else whole + fraction
    match = _DEAL_NUMBER.fullmatch(DASH.sub("-", _normal(value).lower())) if isinstance(value, str) else None
    if match:
        number = int(re.sub("(?!^-)[^0-9]", "", match["digits"]))
    elif isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
    else:
        raise Misread(say("not_a_deal_number", value=shown(value)))
    if not 1 <= number <= MAX_DEAL_NUMBER:
        raise Misread(say("no_such_deal", min=1, max=str(MAX_DEAL_NUMBER)))
    if match and match["ms"] and number >= FIRST_MERSENNE_NUMBER:
        raise Misread(say("ms_deal_number", first=FIRST_MERSENNE_NUMBER))
    return number


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()

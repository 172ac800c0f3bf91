import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.typed import Misread, read_card, read_deal_number, read_deck, read_rules
from tests.support.tables import rules_of


@pytest.mark.parametrize("text", ["TH", "th", "10h", "0H", "10♥", "10 ♥\ufe0f", "１０Ｈ"])
def test_a_ten_has_many_spellings(text):
    assert read_card(text) == "TH"


@pytest.mark.parametrize("value", ["1H", "00H", "110H", "H10", "", 10, None])
def test_what_is_no_card_is_refused(value):
    with pytest.raises(Misread, match="Expected a card"):
        read_card(value)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 5) for text in (5, "5", " #5", "#ms5", "# MS5", "ms5", "005", "5.0", "+5")),
        *((text, 12345) for text in ("12,345", "12 345", "12\u202f345", "12'345", "12_345", "#ms12,345")),
        *((text, 1234567) for text in ("1,234,567", "12,34,567", "1.234.567")),
        *((text, 123456789012) for text in ("1234-5678-9012", "#1234 5678 9012", "123–456–789–012")),
        ("12345-67890-12", 123456789012),
        ("1234-5678", 12345678),
        ("#ms31999", 31999),
        ("#32000", 32000),
    ],
)
def test_a_deal_number_is_read_as_it_is_shown(text, number):
    assert read_deal_number(text) == number


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        *((value, "such as 5") for value in ("five", "1.000", "1,5", "1,234 567", "ms", "", True, 5.5)),
        *((value, "such as 5") for value in ("1-1000", "2026-12-24", "1234--5678", "1234-5678-")),
        *((value, "from 1 to") for value in (0, "0", "-5", "1" * 21)),
        ("#ms32000", "other layouts"),
    ],
)
def test_a_bad_deal_number_is_refused_with_its_cause(value, cause):
    with pytest.raises(Misread, match=cause):
        read_deal_number(value)


def test_a_deck_is_a_list_or_a_line():
    deck = numbered_deck(1)
    spaced = ", ".join(f"{card[0]} {card[1]}".replace("T", "10").lower() for card in deck)
    assert read_deck(deck) == read_deck(" ".join(deck)) == read_deck(spaced) == deck


def test_a_wrong_deck_names_its_missing_and_repeated_cards():
    deck = numbered_deck(1)
    with pytest.raises(Misread, match=r"^A deck has 52 cards, not 51\. Missing: JD\.$"):
        read_deck(deck[1:])
    with pytest.raises(Misread, match=r"^Given more than once: 2D\. Missing: JD\.$"):
        read_deck(("2D", *deck[1:]))


def test_rules_are_named_as_people_write_them():
    assert read_rules("Three Blind Mice", "any-time", "CLEAR") == rules_of(
        "three_blind_mice", "anytime", "clear"
    )
    with pytest.raises(Misread, match="when_stuck, anytime, open; not 'never'"):
        read_rules("wasp", "never", "stay")

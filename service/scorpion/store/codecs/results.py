"""A Result as fields within a JSON record. The outbox's entries and the feeds hold one each."""

import re
from datetime import date
from typing import Any

from scorpion.model.results import Result
from scorpion.model.rounds import Round
from scorpion.rules.variants import RULES_BY_NAME, Rules
from scorpion.store.codecs.records import Fields, UnknownFormat, typed


def dump_result(result: Result) -> dict[str, Any]:
    return {
        **{name: value for name, value in result._asdict().items() if name != "local" or value},
        "rules": result.rules.name,
        "deal_number": result.deal_number and str(result.deal_number),
        "assists": list(result.assists),
        "round": result.round and _dump_round(result.round),
    }


def load_result(stored: dict[str, Any]) -> Result:
    result = Result(**stored)._replace(
        rules=load_rules(stored["rules"]),
        deal_number=stored["deal_number"] and int(stored["deal_number"]),
        deal_day=stored["deal_day"] and date.fromisoformat(stored["deal_day"]),
    )
    return typed(result)


def _dump_round(shared: Round) -> list[Any]:
    *common, edition = shared
    return [*common, list(edition)] if edition else common


def format_for(name: str, record: Fields) -> int:
    """For a record that may hold a result under this name. Format 3 has editions, and 4 local dailies."""
    result = record.get(name, {})
    return 4 if "local" in result else 3 if len(result.get("round") or ()) == len(Round._fields) else 2


def load_rules(name: str) -> Rules:
    """A new variant or option raises no format's number."""
    if name not in RULES_BY_NAME and re.fullmatch(r"\w+\.\w+\.\w+", name):
        raise UnknownFormat(f"a stored record has the rules {name}, which this release lacks")
    return RULES_BY_NAME[name]


def upgrade_from_format_1(name: str, record: Fields) -> Fields:
    """For a record that may hold a result under this name. Format 1 knew no tournaments or levels."""
    return record | {name: record[name] | {"round": None, "difficulty": None}} if name in record else record

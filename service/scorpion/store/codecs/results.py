"""A Result as fields within a JSON record. The outbox's entries and the feeds hold one each."""

from datetime import date
from typing import Any

from scorpion.model.game import Assists
from scorpion.model.results import Result
from scorpion.model.rounds import Round
from scorpion.model.rule_names import RULES_BY_NAME, rules_name
from scorpion.store.codecs.records import Fields


def dump_result(result: Result) -> dict[str, Any]:
    return {
        **result._asdict(),
        "rules": rules_name(result.rules),
        "deal_number": result.deal_number and str(result.deal_number),
        "assists": list(result.assists),
        "round": result.round and list(result.round),
    }


def load_result(stored: dict[str, Any]) -> Result:
    return Result(**stored)._replace(
        rules=RULES_BY_NAME[stored["rules"]],
        deal_number=stored["deal_number"] and int(stored["deal_number"]),
        deal_day=stored["deal_day"] and date.fromisoformat(stored["deal_day"]),
        assists=Assists(*stored["assists"]),
        round=stored["round"] and Round(*stored["round"]),
    )


def upgrade_from_format_1(name: str, record: Fields) -> Fields:
    """For a record that may hold a result under this name. Format 1 knew no tournaments or levels."""
    return record | {name: record[name] | {"round": None, "difficulty": None}} if name in record else record

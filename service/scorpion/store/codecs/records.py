"""The storage format's number, and the JSON records that carry it."""

from datetime import date
from typing import Any

import orjson

from scorpion.model.game import Assists
from scorpion.model.results import Result
from scorpion.rules.variants import RULE_SETS
from scorpion.store.keys import rules_name

FORMAT = 1

RULES_BY_NAME = {rules_name(rules): rules for rules in RULE_SETS}


class UnknownFormat(Exception):
    """A newer release wrote this record. Reading it by guesswork could destroy it."""


def check_format(number: int) -> None:
    if number != FORMAT:
        raise UnknownFormat(f"a record has storage format {number}, and this release reads {FORMAT}")


def dump_record(**fields: object) -> bytes:
    return orjson.dumps({"format": FORMAT, **fields})


def load_record(stored: bytes) -> dict[str, Any]:
    record: dict[str, Any] = orjson.loads(stored)
    check_format(record.pop("format"))
    return record


def dump_result(result: Result) -> dict[str, Any]:
    return {
        **result._asdict(),
        "rules": rules_name(result.rules),
        "deal_number": result.deal_number and str(result.deal_number),
        "assists": list(result.assists),
    }


def load_result(stored: dict[str, Any]) -> Result:
    return Result(**stored)._replace(
        rules=RULES_BY_NAME[stored["rules"]],
        deal_number=stored["deal_number"] and int(stored["deal_number"]),
        deal_day=stored["deal_day"] and date.fromisoformat(stored["deal_day"]),
        assists=Assists(*stored["assists"]),
    )

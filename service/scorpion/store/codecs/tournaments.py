"""A tournament as a JSON record."""

from scorpion.model.players import Caller
from scorpion.model.rule_names import RULES_BY_NAME, rules_name
from scorpion.model.tournaments import Terms, Tournament
from scorpion.store.codecs.records import RecordFormat

_FORMAT = RecordFormat("tournament")


def dump_tournament(tournament: Tournament) -> bytes:
    terms = tournament.terms._asdict() | {"rules": rules_name(tournament.terms.rules)}
    return _FORMAT.dump(
        maker=[tournament.maker.role, tournament.maker.id], created_at=tournament.created_at, terms=terms
    )


def load_tournament(tournament_id: str, stored: bytes) -> Tournament:
    record = _FORMAT.load(stored)
    terms = record["terms"]
    terms["rules"] = RULES_BY_NAME[terms["rules"]]
    terms["players"] = None if terms["players"] is None else tuple(terms["players"])
    return Tournament(tournament_id, Caller(*record["maker"]), record["created_at"], Terms(**terms))

"""A tournament, and a series, as JSON records."""

from scorpion.model.schedule import Schedule, time_zones
from scorpion.model.series import Series
from scorpion.model.tournaments import Terms, Tournament
from scorpion.store.codecs.records import Fields, RecordFormat, UnknownFormat, typed
from scorpion.store.codecs.results import load_rules
from scorpion.store.ids import app_of_series

# Format 2 adds time limits and editions.
_TOURNAMENT = RecordFormat(
    "tournament", dict, oldest_for=lambda it: 2 if "edition" in it or "time_limit" in it["terms"] else 1
)
_SERIES = RecordFormat("series")


def dump_tournament(tournament: Tournament) -> bytes:
    _, maker, created_at, terms, edition = tournament
    place = {"edition": list(edition)} if edition else {}
    return _TOURNAMENT.dump(
        maker=[maker.role, maker.id], created_at=created_at, terms=_dump_terms(terms), **place
    )


def load_tournament(tournament_id: str, stored: bytes) -> Tournament:
    record = _TOURNAMENT.load(stored)
    maker, terms = dict(zip(("role", "id"), record["maker"], strict=True)), _load_terms(record["terms"])
    return typed(Tournament(tournament_id, maker, record["created_at"], terms, record.get("edition")))  # type: ignore[arg-type]


def dump_series(series: Series) -> bytes:
    return _SERIES.dump(
        created_at=series.created_at,
        terms=_dump_terms(series.terms),
        schedule=series.schedule._asdict(),
        last_edition=series.last_edition,
    )


def load_series(series_id: str, stored: bytes) -> Series:
    record = _SERIES.load(stored)
    record |= {"terms": _load_terms(record["terms"]), "schedule": typed(Schedule(**record["schedule"]))}
    series = typed(Series(series_id, app_of_series(series_id), **record))
    if series.schedule.time_zone not in time_zones():
        raise UnknownFormat("a stored series has a time zone that this server lacks")
    return series


def _dump_terms(terms: Terms) -> Fields:
    fields = terms._asdict() | {"rules": terms.rules.name}
    if terms.time_limit is None:
        del fields["time_limit"]
    return fields


def _load_terms(stored: Fields) -> Terms:
    return typed(Terms(**stored)._replace(rules=load_rules(stored["rules"])))

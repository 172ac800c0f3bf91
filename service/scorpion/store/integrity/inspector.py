"""Reading any key by its kind, to find what is damaged or missing. It writes nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, cast

from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.store import keys
from scorpion.store.codecs.games import load_game
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged, Record, decoded
from scorpion.store.ids import GAME_ID, PLAYER_ID
from scorpion.store.integrity.contents import Disagreement, Link, Loss, Stored, results
from scorpion.store.integrity.kinds import Kind, Role, kind_of, known_kind
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.scans import scan_key, scan_keys
from scorpion.store.redis.sender import result_of
from scorpion.store.repository import Repository

_PAGE = 200
_SCANS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}


class Finding(NamedTuple):
    record: Record
    kind: Kind
    id: str  # the first in its key
    problem: str
    role: Role | None  # its kind's, or SOURCE if removing it would lose something. None: a newer release's.
    source: Stored | None = None  # the record as it was read; or, for a link, the one that implies it
    link: Link | None = None
    readable: bool = False  # it only disagrees with another

    @property
    def found_in(self) -> Record:
        """What to read to find it again."""
        return Record(self.source.key, self.source.part or None) if self.source else self.record


class Inspector(Repository):
    def inspect_all(self, clock: Callable[[], int], *, replay_finished: bool = True) -> Iterator[Finding]:
        for page in scan_keys(self._redis):
            for at in range(0, len(page), _PAGE):
                records = list(map(Record, page[at : at + _PAGE]))
                yield from self.inspect(records, clock(), replay_finished=replay_finished)

    def inspect(
        self, records: Sequence[Record], now: int, *, replay_finished: bool = True
    ) -> Iterator[Finding]:
        """Each is found afresh just before it is given, so neither play nor mending makes a false one."""
        find, lacking = partial(self._findings, now=now, replay_finished=replay_finished), set()
        suspects = dict.fromkeys(it.found_in for it in find(records, hopeful=True))
        for finding in find(list(suspects)):
            if not (finding.link and finding.record in lacking):  # many records may imply one link
                for again in islice(
                    (it for it in find([finding.found_in]) if it.record == finding.record), 1
                ):
                    lacking.add(again.link and again.record)
                    yield again

    def lacking_results(
        self, player: Player, games: Sequence[Result], fed: Sequence[Result]
    ) -> Iterator[tuple[Record, str]]:
        links = results(self._redis, player, games, fed)
        return ((Record(link.key), links[link]) for link in self._missing(list(links)))

    def _missing(self, links: Sequence[Link]) -> Iterator[Link]:
        for link, reply in zip(links, self._ask(map(_question_about, links)), strict=True):
            if isinstance(reply, bytes) and isinstance(link.value, bytes):
                reply = reply.startswith(link.value)
            if not reply and not isinstance(reply, float):  # a score may be 0
                yield link

    def owner_of(self, record: Record) -> dict[str, str]:
        """As `{"player": ID}`, or with `app` or `tournament`. Empty for what many share."""
        if named := re.search("(app|tournament):([0-9a-f]+)}", record.key):
            return {named[1]: named[2]}
        _, its_id = kind_of(record.key) or (None, "")
        if GAME_ID.fullmatch(its_id):
            with suppress(Damaged, UnknownFormat):
                owner = decoded(record, load_game, its_id, self._redis.get(keys.game(its_id))).setup.player_id
                return {"player": owner} if owner else {}
            with suppress(Damaged):
                for page in scan_key(self._redis, "SSCAN", keys.roster(its_id)):
                    ids = [member.decode("latin-1") for member in page]
                    for its_list in keys.GAME_LISTS.values():
                        places = self._replies(map(its_list, ids), "zscore", bytes.fromhex(its_id))
                        for player_id, place in zip(ids, places, strict=True):
                            if isinstance(place, float):
                                return {"player": player_id}
        ids = [its_id, (record.part or b"").decode("latin-1")]
        return next(({"player": it} for it in ids if PLAYER_ID.fullmatch(it)), {})

    def _findings(
        self, records: Sequence[Record], now: int, replay_finished: bool, *, hopeful: bool = False
    ) -> Iterator[Finding]:
        """`hopeful` saves round trips, and finds only suspects: a key asked about counts as a link."""
        known = [(record, *found) for record in records if (found := kind_of(record.key))]
        types = self._for_each((record.key for record, _, _ in known), "type")
        firsts = self._ask(_first_read(record, kind) for record, kind, _ in known)
        links: list[tuple[Link, Stored]] = []

        def exists(key: str) -> bool:
            if hopeful:
                links.append((Link(key, None), stored))
            return hopeful or self._redis.exists(key)

        for (record, kind, its_id), its_type, first in zip(
            known, map(bytes.decode, types), firsts, strict=True
        ):
            wanted = "hash" if kind.type == "record" else kind.type
            whole = partial(Finding, Record(record.key), kind, its_id)
            stored = Stored(self._redis, exists, now, record.key, its_id, b"", None, replay_finished)
            if its_type not in (wanted, "none"):
                yield whole(f"is a {its_type}, not a {wanted}", kind.role)
            elif its_type != "none" and _is_orphan(stored):
                yield whole("is of a player who has no profile", Role.SOURCE, readable=True)
            else:
                for part, value in self._contents(record, kind.type, result_of(first)):
                    stored = Stored(
                        self._redis, exists, now, record.key, its_id, part, value, replay_finished
                    )
                    yield from _read(kind, stored, links)
                    if len(links) >= _PAGE:
                        yield from self._missing_links(links)
        yield from self._missing_links(links)

    def _missing_links(self, links: list[tuple[Link, Stored]]) -> Iterator[Finding]:
        missing = set(self._missing(list({link for link, _ in links})))
        for link, source in (it for it in links if it[0] in missing):
            part = link.part.encode() if isinstance(link.part, str) else link.part
            kind, its_id = cast(tuple[Kind, str], kind_of(link.key))
            problem = f"lacks what {source.key} implies"
            yield Finding(Record(link.key, part), kind, its_id, problem, kind.role, source, link)
        links.clear()

    def _contents(self, record: Record, its_type: str, first: Any) -> Iterable[tuple[bytes, Any]]:
        redis, (key, part) = self._redis, record
        match its_type:
            case "string" | "record":
                return [] if first in (None, {}) else [(b"", first)]
            case "list":
                return [(entry, b"") for entry in redis.lrange(key, 0, -1) if part in (None, entry)]
            case "stream":
                return self._entries(key) if part is None else redis.xrange(key, part, part)
            case _ if part is None:
                cursor, page = first
                pages = scan_key(redis, _SCANS[its_type], key) if cursor else [page]
                if its_type == "hash":
                    return (item for page in pages for item in page.items())
                return ((it if its_type == "set" else it[0], b"") for page in pages for it in page)
            case "hash" if part is not None:
                return [(part, value) for value in [redis.hget(key, part)] if value is not None]
        return [] if part is None or list(self._missing([Link(key, part)])) else [(part, b"")]

    def _entries(self, stream: str) -> Iterator[tuple[bytes, Any]]:
        first = b"-"
        while page := self._redis.xrange(stream, first, count=_PAGE):
            yield from page
            first = b"(" + page[-1][0]


def _first_read(record: Record, kind: Kind) -> Sequence[Any]:
    """For most keys, this gives all that they hold."""
    if record.part is None and kind.type in _SCANS:
        return _SCANS[kind.type].lower(), record.key, 0, None, _PAGE
    return {"string": "get", "record": "hgetall"}.get(kind.type, "exists"), record.key


def _question_about(link: Link) -> Sequence[Any]:
    key, part, value = link
    if part is None:
        return "get" if isinstance(value, bytes) else "exists", key
    method = {"hash": "hexists", "set": "sismember", "zset": "zscore"}.get(known_kind(key).type)
    return (method, key, part) if method else ("xrange", key, part, part)


def _is_orphan(stored: Stored) -> bool:
    return stored.key in keys.only_of_player(stored.id).values() and not stored.exists(
        keys.profile(stored.id)
    )


def _read(kind: Kind, stored: Stored, links: list[tuple[Link, Stored]]) -> Iterator[Finding]:
    record = Record(stored.key, None if kind.type in ("string", "record") else stored.part)
    found = partial(Finding, record, kind, stored.id, source=stored)
    try:
        links += [(link, stored) for link in kind.read(stored) or ()]
    except (*STORE_ERRORS, MemoryError, OSError):
        raise
    except Damaged:
        pass  # it is another key's fault, and that key has its own finding
    except UnknownFormat as error:
        yield found(f"is from a newer release: {error}", None)
    except Disagreement as error:
        yield found(str(error), Role.SOURCE if isinstance(error, Loss) else kind.role, readable=True)
    except Exception:
        yield found("cannot be read", kind.role)

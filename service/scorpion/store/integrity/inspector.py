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
from scorpion.store.repository import Repository

_PAGE = 200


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
            yield from self.inspect(list(map(Record, page)), clock(), replay_finished=replay_finished)

    def inspect(
        self, records: Sequence[Record], now: int, *, replay_finished: bool = True
    ) -> Iterator[Finding]:
        """Each is found afresh just before it is given, so neither play nor mending makes a false one."""
        for finding in self._findings(records, now, replay_finished):
            again = self._findings([finding.found_in], now, replay_finished)
            yield from islice((it for it in again if it.record == finding.record), 1)

    def lacking_results(
        self, player: Player, games: Sequence[Result], fed: Sequence[Result]
    ) -> Iterator[tuple[Record, str]]:
        links = results(self._redis, player, games, fed)
        return ((Record(link.key), links[link]) for link in self._missing(list(links)))

    def _missing(self, links: Sequence[Link]) -> Iterator[Link]:
        pipeline = self._redis.pipeline(transaction=False)
        for key, part, _ in links:
            match known_kind(key).type:
                case "string":
                    pipeline.get(key)
                case "record" | "list":
                    pipeline.exists(key)
                case "hash":
                    pipeline.hexists(key, part)
                case "set":
                    pipeline.sismember(key, part)
                case "zset":
                    pipeline.zmscore(key, [part])
                case _:
                    pipeline.xrange(key, part, part)
        for link, reply in zip(links, pipeline.execute(raise_on_error=False), strict=True):
            if isinstance(reply, STORE_ERRORS):
                raise reply
            if isinstance(reply, bytes) and isinstance(link.value, bytes):
                reply = reply.startswith(link.value)
            if reply in (None, 0, [], [None]):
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

    def _findings(self, records: Sequence[Record], now: int, replay_finished: bool) -> Iterator[Finding]:
        known = [(record, *found) for record in records if (found := kind_of(record.key))]
        types = self._for_each((record.key for record, _, _ in known), "type")
        links: dict[Link, Stored] = {}
        for (record, kind, its_id), its_type in zip(known, map(bytes.decode, types), strict=True):
            wanted = "hash" if kind.type == "record" else kind.type
            whole = partial(Finding, Record(record.key), kind, its_id)
            if its_type not in (wanted, "none"):
                yield whole(f"is a {its_type}, not a {wanted}", kind.role)
                continue
            if its_type != "none" and self._is_orphan(record.key, its_id):
                yield whole("is of a player who has no profile", Role.SOURCE, readable=True)
                continue
            for part, value in self._contents(record, kind.type):
                stored = Stored(self._redis, now, record.key, its_id, part, value, replay_finished)
                yield from _read(kind, stored, links)
                if len(links) >= _PAGE:
                    yield from self._missing_links(links)
        yield from self._missing_links(links)

    def _is_orphan(self, key: str, its_id: str) -> bool:
        return key in keys.only_of_player(its_id).values() and not self._redis.exists(keys.profile(its_id))

    def _missing_links(self, links: dict[Link, Stored]) -> Iterator[Finding]:
        for link in list(self._missing(list(links))):
            part = link.part.encode() if isinstance(link.part, str) else link.part
            kind, its_id = cast(tuple[Kind, str], kind_of(link.key))
            problem = f"lacks what {links[link].key} implies"
            yield Finding(Record(link.key, part), kind, its_id, problem, kind.role, links[link], link)
        links.clear()

    def _contents(self, record: Record, its_type: str) -> Iterable[tuple[bytes, Any]]:
        redis, (key, part) = self._redis, record
        match its_type:
            case "string":
                return [(b"", value) for value in [redis.get(key)] if value is not None]
            case "record":
                return [(b"", value) for value in [redis.hgetall(key)] if value]
            case "list":
                return [(entry, b"") for entry in redis.lrange(key, 0, -1) if part in (None, entry)]
            case "stream":
                return self._entries(key) if part is None else redis.xrange(key, part, part)
            case "hash" if part is None:
                return (item for page in scan_key(redis, "HSCAN", key) for item in page.items())
            case "hash" if part is not None:
                return [(part, value) for value in [redis.hget(key, part)] if value is not None]
            case "set" if part is None:
                return ((member, b"") for page in scan_key(redis, "SSCAN", key) for member in page)
            case "zset" if part is None:
                return ((member, b"") for page in scan_key(redis, "ZSCAN", key) for member, _ in page)
        return [] if part is None or list(self._missing([Link(key, part)])) else [(part, b"")]

    def _entries(self, stream: str) -> Iterator[tuple[bytes, Any]]:
        first = b"-"
        while page := self._redis.xrange(stream, first, count=_PAGE):
            yield from page
            first = b"(" + page[-1][0]


def _read(kind: Kind, stored: Stored, links: dict[Link, Stored]) -> Iterator[Finding]:
    record = Record(stored.key, None if kind.type in ("string", "record") else stored.part)
    found = partial(Finding, record, kind, stored.id, source=stored)
    try:
        links |= dict.fromkeys(list(kind.read(stored) or ()), stored)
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

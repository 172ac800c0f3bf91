"""Every kind of record, over one Redis client."""

from redis.exceptions import ResponseError

from scorpion.store.apps import Apps
from scorpion.store.archive import Archive
from scorpion.store.board_pages import BoardPages
from scorpion.store.boards import Boards
from scorpion.store.counters import Counters
from scorpion.store.deliveries import Deliveries
from scorpion.store.feeds import Feeds
from scorpion.store.game_index import GameIndex
from scorpion.store.games import Games
from scorpion.store.idempotency import UsedKeys
from scorpion.store.integrity.inspector import Inspector
from scorpion.store.integrity.repairs import Repairs
from scorpion.store.integrity.reports import Reports
from scorpion.store.memory import MemoryGauge
from scorpion.store.outbox import Outbox
from scorpion.store.pairings import Pairings
from scorpion.store.player_totals import Totals
from scorpion.store.players import Players
from scorpion.store.profile_cache import ProfileCache
from scorpion.store.redis.scripts import Redis
from scorpion.store.series import AllSeries
from scorpion.store.shared_deals import SharedDeals
from scorpion.store.tokens import Tokens
from scorpion.store.tournaments import Tournaments
from scorpion.store.wakeups import Wakeups
from scorpion.store.webhooks import Webhooks


class Store:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.apps = Apps(redis)
        self.archive = Archive(redis)
        self.board_pages = BoardPages(redis)
        self.boards = Boards(redis)
        self.counters = Counters(redis)
        self.deliveries = Deliveries(redis)
        self.feeds = Feeds(redis)
        self.games = Games(redis)
        self.memory = MemoryGauge(redis)
        self.inspector = Inspector(redis)
        self.reports = Reports(redis)
        self.repairs = Repairs(redis)
        self.outbox = Outbox(redis)
        self.pairings = Pairings(redis)
        self.players = Players(redis)
        self._profile_cache = ProfileCache(redis)
        self.game_index = GameIndex(redis)
        self.tokens = Tokens(redis)
        self.used_keys = UsedKeys(redis)
        self.totals = Totals(redis)
        self.series = AllSeries(redis)
        self.shared_deals = SharedDeals(redis)
        self.tournaments = Tournaments(redis)
        self.wakeups = Wakeups(redis)
        self.webhooks = Webhooks(redis)

    def profile_cache(self, now: int) -> ProfileCache:
        current = self._profile_cache = self._profile_cache.current(now)
        return current

    def ping(self) -> None:
        """Raises one of STORE_ERRORS unless Redis answers."""
        self._redis.ping()

    def time(self) -> int | None:
        """By Redis's clock. None if this user may not ask."""
        try:
            seconds, microseconds = self._redis.time()
        except ResponseError:
            return None
        return int(seconds * 1000 + microseconds // 1000)

"""An app whose results go to a receiver on loopback."""

import threading

from scorpion.api.resources.webhook_events import present_event
from scorpion.store import keys
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.services import system_clock
from scorpion.usecases.webhooks.dispatch import Dispatcher
from scorpion.webhooks.courier import Courier
from tests.webhooks.receiver import FakeResolver


class Stage:
    """An app with one player and one webhook."""

    def __init__(self, api, receiver):
        api.clock.now = system_clock()  # the library refuses a signature that is minutes off
        self.api, self.receiver, self.portal = api, receiver, api.portal()
        self.player = api.player_of(self.portal, "user-42", name="Zenobia")
        self.webhook = self.portal.post("/v1/webhooks", {"url": receiver.url})
        self.path = f"/v1/webhooks/{self.webhook['id']}"
        self.stored = api.services.store.webhooks.get(self.portal.id, self.webhook["id"])
        self.dispatcher = self.new_dispatcher()

    def new_dispatcher(self, allow_private=True, most=None):
        courier = Courier(allow_private, FakeResolver("127.0.0.1"), seconds=120)
        return Dispatcher(self.api.services, courier, present_event, threading.Event(), most)

    def finish(self, games=1):
        return [self.player.act(self.player.start(1), "resign")["id"] for _ in range(games)]

    def flood(self, results):
        """More results than could be played in a test."""
        self.finish()
        feeds = self.api.services.store.feeds
        result = feeds.read(self.portal.id, Position(), 1).items[0].result
        for number in range(results - 1):
            feeds.append(
                self.portal.id,
                FeedItem(Position(), result._replace(game_id=str(number)), "user-42", []),
                self.api.clock(),
            )

    def deliver(self):
        self.dispatcher.dispatch()
        self.dispatcher.wait(60)

    def deliveries(self, **query):
        return self.portal.get(f"{self.path}/deliveries", **query)["items"]

    def received(self, receiver=None):
        return sorted(request.event["data"]["game_id"] for request in (receiver or self.receiver).requests)

    def kept(self):
        return len(list(self.api.redis.scan_iter(f"{keys.deliveries(self.stored)}*")))

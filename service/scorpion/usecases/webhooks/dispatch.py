"""Sharing a worker's senders between webhooks. A sender is a thread, which makes one attempt at a time."""

import heapq
import resource
import threading
import time
from collections import Counter
from collections.abc import Sequence

import structlog

from scorpion.model.webhooks import Webhook
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import log_failure
from scorpion.usecases.webhooks.sending import Presenter, queue_deliveries, send_next
from scorpion.webhooks.courier import Courier
from scorpion.webhooks.exhaustion import Exhausted
from scorpion.webhooks.throttle import Throttle

MAX_SENDERS = 256  # in one worker
MAX_AT_ONCE = 8  # attempts at one webhook, from one worker
TURN_SECONDS = 5.0  # while others wait, a sender begins no attempt after this long

# An app gets another sender only while it has fewer than are free, so busy apps level off with some left for
# a newcomer. For a webhook that already has one, this many times as many must be free.
_SPARE = 4

log = structlog.get_logger()


def most_senders() -> int:
    """Beside its socket, each may have a look-up and a connection to Redis."""
    descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MAX_SENDERS if descriptors == resource.RLIM_INFINITY else min(MAX_SENDERS, descriptors // 4)


class Dispatcher:
    def __init__(
        self,
        services: Services,
        courier: Courier,
        present: Presenter,
        stopping: threading.Event,
        most: int | None = None,
    ) -> None:
        self._services, self._courier, self._present, self._stopping = services, courier, present, stopping
        self._most = most or most_senders()
        self._senders: dict[threading.Thread, Webhook] = {}
        self._served_at: dict[str, float] = {}  # when each app and webhook was last given a sender
        self._crowded = False
        self._throttle = Throttle()

    def dispatch(self) -> None:
        """Start on whatever is due, without waiting for it."""
        webhooks, outage = self._services.store.webhooks, None
        known: set[str] = set()
        wanted: list[dict[str, tuple[Webhook, int]]] = []
        for app_id in webhooks.app_ids():
            try:
                own = {
                    hook.id: (hook, queue_deliveries(self._services, hook))
                    for hook in webhooks.of_app(app_id)
                }
            except STORE_ERRORS as error:  # in a cluster, other apps' nodes may be well
                outage = error
            except Exception as error:
                log_failure(self._services, error, "webhooks_not_dispatched", app=app_id)
            else:
                wanted.append(own)
                known.update(own, [app_id])
        self._served_at = {name: at for name, at in self._served_at.items() if name in known}
        self._share_out([due for own in wanted for due in own.values() if due[1]])
        if outage:
            raise outage

    def wait(self, seconds: float) -> None:
        """Until the attempts under way have ended, but no longer than this."""
        deadline = time.monotonic() + seconds
        for sender in self._senders:
            sender.join(deadline - time.monotonic())

    def _share_out(self, wanted: Sequence[tuple[Webhook, int]]) -> None:
        """`wanted` has each webhook with how many of its deliveries are due."""
        self._senders = {sender: hook for sender, hook in self._senders.items() if sender.is_alive()}
        busy = Counter(name for hook in self._senders.values() for name in (hook.app_id, hook.id))

        def turn(webhook: Webhook) -> list[float]:
            """By fewest senders, then by longest wait: between apps first, and then within each."""
            names = webhook.app_id, webhook.id
            return [figure for name in names for figure in (busy[name], self._served_at.get(name, 0))]

        queue = [(turn(webhook), webhook, due) for webhook, due in wanted]
        heapq.heapify(queue)
        crowded, now = False, self._services.clock()
        while queue:
            place, webhook, due = heapq.heappop(queue)
            if place == turn(webhook):  # or else another of the app's webhooks has been served since
                if not due or busy[webhook.id] >= self._throttle.at_once(webhook, now, MAX_AT_ONCE):
                    continue
                free = self._most - len(self._senders)
                if busy[webhook.app_id] * (_SPARE if busy[webhook.id] else 1) >= free:
                    crowded = True
                    continue
                self._start(webhook)
                busy.update((webhook.app_id, webhook.id))
                due -= 1
            heapq.heappush(queue, (turn(webhook), webhook, due))
        self._crowded = crowded

    def _start(self, webhook: Webhook) -> None:
        thread = threading.Thread(target=self._send_all, args=(webhook,), daemon=True)
        thread.start()
        self._senders[thread] = webhook
        self._served_at[webhook.app_id] = self._served_at[webhook.id] = time.monotonic()

    def _send_all(self, webhook: Webhook) -> None:
        turn_ends = time.monotonic() + TURN_SECONDS
        try:
            while not self._stopping.is_set() and send_next(
                self._services, self._courier, self._present, self._throttle, webhook
            ):
                if self._crowded and time.monotonic() >= turn_ends:
                    return
        except STORE_ERRORS as error:
            log.warning("webhook_waits_for_redis", webhook=webhook.id, error=type(error).__name__)
        except Exhausted as error:
            log.warning("webhook_waits_for_resources", webhook=webhook.id, error=str(error))
        except Exception as error:
            log_failure(self._services, error, "webhook_not_sent", webhook=webhook.id)

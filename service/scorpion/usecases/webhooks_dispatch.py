"""Keeping webhooks busy. Each has its own threads while it has work, so a slow receiver delays no other."""

import threading
import time

import structlog

from scorpion.model.webhooks import Webhook
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.usecases.services import Services
from scorpion.usecases.webhooks_sending import Presenter, queue_deliveries, send_next
from scorpion.webhooks.courier import Courier

MAX_AT_ONCE = 8  # attempts at one webhook, from one worker

log = structlog.get_logger()


class Dispatcher:
    def __init__(
        self, services: Services, courier: Courier, present: Presenter, stopping: threading.Event
    ) -> None:
        self._services, self._courier, self._present, self._stopping = services, courier, present, stopping
        self._senders: list[threading.Thread] = []  # each is named by its webhook's id

    def dispatch(self) -> None:
        """Start on whatever is due, without waiting for it."""
        self._senders = [sender for sender in self._senders if sender.is_alive()]
        webhooks, outage = self._services.store.webhooks, None
        for app_id in webhooks.app_ids():
            try:
                for webhook in webhooks.of_app(app_id):
                    self._start_senders(webhook, queue_deliveries(self._services, webhook))
            except STORE_ERRORS as error:  # in a cluster, other apps' nodes may be well
                outage = error
            except Exception:
                log.exception("webhooks_not_dispatched", app=app_id)
        if outage:
            raise outage

    def wait(self, seconds: float) -> None:
        """Until the attempts under way have ended, but no longer than this."""
        deadline = time.monotonic() + seconds
        for sender in self._senders:
            sender.join(deadline - time.monotonic())

    def _start_senders(self, webhook: Webhook, due: int) -> None:
        if not due:
            return
        busy = sum(sender.name == webhook.id for sender in self._senders)
        for _ in range(min(due, MAX_AT_ONCE - busy)):
            sender = threading.Thread(target=self._send_all, args=(webhook,), name=webhook.id, daemon=True)
            sender.start()
            self._senders.append(sender)

    def _send_all(self, webhook: Webhook) -> None:
        """After a failure, the delivery in hand falls due again when its lease ends."""
        try:
            while not self._stopping.is_set() and send_next(
                self._services, self._courier, self._present, webhook
            ):
                pass
        except STORE_ERRORS as error:
            log.warning("webhook_waits_for_redis", webhook=webhook.id, error=type(error).__name__)
        except Exception:
            log.exception("webhook_not_sent", webhook=webhook.id)

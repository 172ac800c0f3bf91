import pytest

from tests.webhooks.receiver import Receiver
from tests.webhooks.stage import Stage


@pytest.fixture
def stage(make_api):
    with Receiver() as receiver:
        yield Stage(make_api(webhooks_allow_private=True), receiver)

"""The compiled check of replies refuses what marshmallow refuses."""

import pytest

from scorpion.api.resources.games.schemas import GameSchema
from scorpion.api.schema.reply_check import BadReply, check_reply


@pytest.mark.parametrize(
    "wrong",
    [
        {"created_at": "not a date"},
        {"expires_at": "2026-02-30T09:00:00.000Z"},
        {"deal": {"kind": "daily", "date": "25/12/2026"}},
        {"changes": [{"type": "flipped", "card": "1H", "column": 0}]},
        {"score": -1},
        {"surprise": 1},
    ],
    ids=str,
)
def test_both_refuse_a_wrong_reply(api, wrong):
    reply = api.start(1) | wrong
    assert GameSchema().validate(reply).keys() == wrong.keys()
    with pytest.raises(BadReply):
        check_reply(GameSchema, reply)

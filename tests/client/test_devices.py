from datetime import timedelta

import pytest

from scorpion.client import Client, NotFound


def test_a_guest_pairs_a_phone_shares_preferences_and_takes_a_name(server, client):
    guest = client.sign_up(guest=True, kind="human")
    assert (guest.name, guest.guest) == ("Guest", True)
    with Client(server.url, token=guest.token) as laptop:
        pairing = laptop.make_pairing()
        assert pairing.code not in repr(pairing)
        laptop.merge_preferences({"deck": "red", "sound": True})
        with Client(server.url, token=client.redeem_pairing(pairing.code, "Phone").token) as phone:
            assert phone.merge_preferences({"sound": None, "speed": 2}) == {"deck": "red", "speed": 2}
            phone.update_me(name="Ann")
        assert (laptop.me().name, laptop.me().guest) == ("Ann", False)
    with pytest.raises(NotFound):
        client.redeem_pairing(pairing.code)


def test_a_token_shows_when_it_expires(player):
    token = player.add_token(expires_in=3600)
    assert token.expires_at - token.created_at == timedelta(hours=1)
    assert {listed.expires_at for listed in player.tokens()} == {None, token.expires_at}

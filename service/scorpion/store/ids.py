"""Ids and secrets. Each begins with its shard, so that its keys can be found without a look-up."""

import hashlib
import hmac
import re
import secrets
from typing import Literal, NamedTuple

from scorpion.model.pairings import CODE_ALPHABET, CODE_LENGTH

# Two hex digits. The number is part of the storage format.
SHARDS = tuple(f"{shard:02x}" for shard in range(256))

GAME_ID = re.compile(r"[0-9a-f]{34}")
PLAYER_ID = re.compile(r"[0-9a-f]{26}")
TOURNAMENT_ID = SERIES_ID = re.compile(r"[0-9a-f]{32}")
APP_ID = re.compile(r"[0-9a-f]{16}")

# In bytes.
PLAYER_ID_SIZE = 13
DIGEST_SIZE = 32

_PLAYER_TOKEN = re.compile(r"s[pg]_([0-9a-f]{2})[0-9a-f]{48}")
_APP_KEY = re.compile(r"sa_([0-9a-f]{16})[0-9a-f]{48}")


class Credential(NamedTuple):
    """A bearer token of the right form, not yet checked. It holds no secret."""

    role: Literal["player", "app"]
    home: str  # a player's shard, or the app's id
    digest: bytes


def digest(text: str) -> bytes:
    """For random secrets, which need no slow hash, and for users' text in keys."""
    return hashlib.sha256(text.encode()).digest()


def code_digest(code: str) -> bytes:
    """Slow, since a pairing code is short: trying them all must take far longer than one lasts."""
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"scorpion pairing code", 5000, 16)


def credential_of(token: str) -> Credential | None:
    if match := _PLAYER_TOKEN.fullmatch(token):
        return Credential("player", match[1], digest(token))
    if match := _APP_KEY.fullmatch(token):
        return Credential("app", match[1], digest(token))
    return None


def load_id(form: re.Pattern[str], stored: bytes) -> str:
    if not form.fullmatch(text := stored.decode()):
        raise ValueError("an id")
    return text


def shard_of(record_id: str) -> str:
    return record_id[:2]


def load_game_id(player_id: str, stored: bytes) -> str:
    """Raises unless it could be one of the player's games."""
    if not GAME_ID.fullmatch(game_id := stored.hex()) or shard_of(game_id) != shard_of(player_id):
        raise ValueError("a game's id")
    return game_id


def expiry_member(player_id: str, game_id: str) -> bytes:
    return bytes.fromhex(player_id + game_id)


def load_expiry(shard: str, member: bytes) -> tuple[str, str]:
    """The player's id and the game's."""
    return member[:PLAYER_ID_SIZE].hex(), load_game_id(shard, member[PLAYER_ID_SIZE:])


def random_shard() -> str:
    return secrets.token_hex(1)


def new_game_id(shard: str) -> str:
    return shard + secrets.token_hex(16)


def new_player_id(shard: str | None = None) -> str:
    return (shard or random_shard()) + secrets.token_hex(12)


def new_tournament_id() -> str:
    """Unguessable, since it is the invitation."""
    return secrets.token_hex(16)


def new_series_id(app_id: str) -> str:
    """It begins with its app's id, since it lies in that slot."""
    return app_id + secrets.token_hex(8)


def app_of_series(series_id: str) -> str:
    return series_id[:16]


def new_id() -> str:
    """For apps, devices and other records that belong to no shard of their own."""
    return secrets.token_hex(8)


def player_token(player_id: str, device_id: str, secret: str | None, *, guest: bool) -> str:
    """Whoever has the secret can derive the token again. Without one, it is random."""
    return f"{'sg' if guest else 'sp'}_{shard_of(player_id)}{_derived(device_id, secret)[:24].hex()}"


def pairing_code(salt: str, secret: str | None) -> str:
    """Derived as a token is."""
    number, base = int.from_bytes(_derived(salt, secret)), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def _derived(salt: str, secret: str | None) -> bytes:
    return hmac.digest(salt.encode(), (secret or secrets.token_hex(32)).encode(), "sha256")


def new_app_key(app_id: str) -> str:
    return f"sa_{app_id}{secrets.token_hex(24)}"

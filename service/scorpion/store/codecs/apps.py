"""An app as a Redis hash of plain text. The hash also holds its key's digest and its feed's counters."""

import re
from collections.abc import Mapping

from scorpion.model.players import App
from scorpion.store.codecs.records import RecordFormat

APP = RecordFormat("app", lambda fields: fields)  # format 1 has no switches
REPUBLISHING = "relisting"  # the field that holds a Republishing

_SWITCHES = ("private", "difficulties")  # what an app may change. Each is stored as 1 while it is on.
_FORMS = {
    **dict.fromkeys(("created_at", "fed", "fed_at"), rb"[0-9]{1,14}"),
    **dict.fromkeys(_SWITCHES, rb"1?"),
    "format": rb"[1-9][0-9]*",
    "key": rb"(.{32})?",
    "lapsed": rb"[0-9]+-[0-9]+",
    REPUBLISHING: rb"[0-9a-f]+ .*",
}


def load_field(name: str, stored: bytes) -> bytes | str:
    if not name.isascii() or not re.fullmatch(_FORMS.get(name, rb".*"), stored, re.DOTALL):
        raise ValueError(name)
    return stored if name == "key" else stored.decode()


def load_app(app_id: str, stored: Mapping[bytes, bytes]) -> App:
    upgraded = APP.upgrade(int(stored[b"format"]), {name.decode(): stored[name] for name in stored})
    fields = {name: load_field(name, value) for name, value in upgraded.items()}
    switches = {name: bool(fields.get(name)) for name in _SWITCHES}
    return App(app_id, str(fields["name"]), int(fields["created_at"]), not fields["key"], **switches)

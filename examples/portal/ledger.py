"""The portal's own database. Writing the same thing twice changes nothing, so repeats do no harm."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

_TABLES = """
CREATE TABLE IF NOT EXISTS results (
    game_id TEXT PRIMARY KEY, user TEXT, status TEXT, score INTEGER, ranked INTEGER,
    finished_at TEXT, via TEXT
);
CREATE TABLE IF NOT EXISTS badges (user TEXT, achievement TEXT, PRIMARY KEY (user, achievement));
CREATE TABLE IF NOT EXISTS paid_cups (id TEXT PRIMARY KEY, payouts TEXT, via TEXT);
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT);
"""


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_TABLES)

    def add_result(self, result: dict[str, Any], via: str) -> None:
        self._run(
            "INSERT OR IGNORE INTO results"
            " VALUES (:game_id, :external_id, :status, :score, :ranked, :finished_at, :via)",
            {**result, "via": via},
        )

    def add_badge(self, user: str, achievement: str) -> None:
        self._run("INSERT OR IGNORE INTO badges VALUES (?, ?)", (user, achievement))

    def pay_cup(self, cup_id: str, payouts: dict[str, int], via: str) -> None:
        """One row for the whole cup: a repeat pays nobody, even if the board has changed since."""
        self._run("INSERT OR IGNORE INTO paid_cups VALUES (?, ?, ?)", (cup_id, json.dumps(payouts), via))

    def paid_for(self, cup_id: str) -> dict[str, Any] | None:
        rows = self._run("SELECT payouts, via FROM paid_cups WHERE id = ?", (cup_id,))
        return {"coins": json.loads(rows[0]["payouts"]), "via": rows[0]["via"]} if rows else None

    def of_user(self, user: str) -> dict[str, Any]:
        results = self._run("SELECT * FROM results WHERE user = ? ORDER BY finished_at", (user,))
        badges = self._run("SELECT achievement FROM badges WHERE user = ?", (user,))
        return {"results": [dict(row) for row in results], "badges": [row[0] for row in badges]}

    def note(self, name: str, value: Any) -> None:
        self._run("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def recall(self, name: str) -> Any:
        rows = self._run("SELECT value FROM notes WHERE name = ?", (name,))
        return json.loads(rows[0][0]) if rows else None

    def _run(self, statement: str, values: Any) -> list[sqlite3.Row]:
        with closing(sqlite3.connect(self._path, timeout=10)) as database, database:
            database.row_factory = sqlite3.Row
            return database.execute(statement, values).fetchall()

// The page. The server renders it, and the browser hydrates it.
import { type ReactNode, useEffect, useRef, useState } from "react";
import type {} from "scorpion-solitaire/react";
import "scorpion-solitaire/table";
import type { ScorpionTable } from "scorpion-solitaire/table";

export type DailyProps = { server: string; app: string; user?: string };

export function Daily({ server, app, user }: DailyProps): ReactNode {
  const [streak, setStreak] = useState<number | null>(null);
  const table = useRef<ScorpionTable>(null);
  // Hydration gives a custom element neither properties nor handlers such as `onscorpion-result`.
  useEffect(() => {
    const listening = new AbortController();
    table.current?.addEventListener("scorpion-result", ({ detail }) => setStreak(detail.current_streak), {
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);

  return (
    <main>
      <h1>{user ? `Today's deal, ${user}` : "Today's deal"}</h1>
      {!user && (
        <form method="post" action="/sign-in">
          <button type="submit">Sign in as Ada</button>
        </form>
      )}
      <p role="status">{streak !== null && `Days won in a row: ${streak}`}</p>
      <scorpion-table server={server} deal="daily" token-url="/token" ref={table} />
      {/* A user is ranked on the app's own board. Anyone else is a guest, who may join the public one. */}
      <scorpion-board server={server} deal="daily" token-url="/token" app={user && app} />
    </main>
  );
}

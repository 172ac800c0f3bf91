// JSX types for React 19: `import type {} from "scorpion-solitaire/react"`.
// tests/web/test_react_example.py holds the attributes to those that the elements observe.
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { Game, Play, Schemas, ScorpionBoard, ScorpionTable, Words } from "scorpion-solitaire/table";

interface CommonAttributes {
  server?: string;
  /** A function is a property, which does not survive rendering on a server. `token-url` does. */
  token?: ScorpionTable["token"];
  "token-url"?: string;
  lang?: string;
  /** As YYYY-MM-DD. */
  date?: string;
  difficulty?: Game["deal"]["difficulty"];
  variant?: Game["rules"]["variant"];
  reserve?: Game["rules"]["reserve"];
  "completed-runs"?: Game["rules"]["completed_runs"];
  tournament?: string;
  series?: string;
}

export interface TableAttributes extends CommonAttributes {
  deal?: "winnable" | "random" | "daily" | number | `${number}`;
  ranked?: boolean;
  game?: string;
  watch?: string;
  controls?: "none";
  /** A picture's address, with `{card}` in it. */
  faces?: string;
  sounds?: boolean;
  "four-colours"?: boolean;
  "large-cards"?: boolean;
  "highlight-moves"?: boolean;
  "reduced-motion"?: boolean;
}

export interface BoardAttributes extends CommonAttributes {
  deal?: "winnable" | "random" | "daily";
  metric?: Schemas["Board"]["metric"];
  period?: "day" | "week" | "month" | "all";
  kind?: Schemas["Player"]["kind"];
  play?: "any" | "clean";
  app?: string;
  limit?: number | `${number}`;
}

type EventName = Extract<keyof GlobalEventHandlersEventMap, `scorpion-${string}`>;
/** React does not attach these when it hydrates. On a page from a server, listen through `ref`. */
type Handlers<Names extends EventName> = {
  [Name in Names as `on${Name}`]?: (event: GlobalEventHandlersEventMap[Name]) => void;
};
type Props<Target> = DetailedHTMLProps<HTMLAttributes<Target>, Target> & { words?: Words | null };

export type TableProps = Props<ScorpionTable> &
  TableAttributes &
  Handlers<EventName> & { play?: Play | null };
export type BoardProps = Props<ScorpionBoard> & BoardAttributes & Handlers<"scorpion-error">;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "scorpion-table": TableProps;
      "scorpion-board": BoardProps;
    }
  }
}

// A site with the daily and its board. `npm run setup` packs the client and installs it.
// Then, with a key from `scorpion apps create Site`: SITE_KEY=... npm start
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { renderToString } from "react-dom/server";
import { Scorpion } from "scorpion-solitaire";
import { Daily, type DailyProps } from "./daily.js";

const { SCORPION_URL: server = "http://127.0.0.1:8000", SITE_KEY: key, PORT: port = "3000" } = process.env;
if (!key) throw new Error("Set SITE_KEY to the key that `scorpion apps create Site` prints.");
const scorpion = new Scorpion({ url: server, token: key });
const app = await scorpion.request("GET", "/v1/apps/me");
const bundle = readFileSync(new URL("bundle.js", import.meta.url));

// These stand in for your own accounts. There is no password, so the site listens on loopback only.
type User = { id: string; name: string };
const ADA: User = { id: "user-1", name: "Ada" };
const sessions = new Map<string, User>();

async function tokenFor({ id, name }: User): Promise<string> {
  await scorpion.request("PUT", `/v1/apps/me/players/${id}`, { name });
  // When it expires, the elements ask for another.
  return (await scorpion.request("POST", `/v1/apps/me/players/${id}/tokens`, { expires_in: 3600 })).token;
}

function page(props: DailyProps): string {
  return renderToString(
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Today's deal</title>
        <script type="module" src="/bundle.js" />
      </head>
      <body>
        <div id="root" data-props={JSON.stringify(props)}>
          <Daily {...props} />
        </div>
      </body>
    </html>,
  );
}

async function answer(
  { method, url = "", headers }: IncomingMessage,
  reply: ServerResponse,
): Promise<unknown> {
  const user = sessions.get(headers.cookie?.match(/(?:^|; )site=([^;]*)/)?.[1] ?? "");
  const send = (type: string, body: string | Buffer) =>
    reply.writeHead(200, { "Content-Type": `${type}; charset=utf-8` }).end(body);
  // Without it, a CDN would give one user's token, or page, to another.
  reply.setHeader("Cache-Control", "no-store");
  switch (`${method} ${url.split("?")[0]}`) {
    case "GET /":
      return send("text/html", `<!doctype html>${page({ server, app: app.id, user: user?.name })}`);
    case "GET /bundle.js":
      return send("text/javascript", bundle);
    case "GET /token":
      if (!user) return reply.writeHead(204).end();
      return send("application/json", JSON.stringify({ token: await tokenFor(user) }));
    case "POST /sign-in": {
      const session = randomUUID();
      sessions.set(session, ADA);
      return reply
        .writeHead(303, { Location: "/", "Set-Cookie": `site=${session}; HttpOnly; SameSite=Lax` })
        .end();
    }
    default:
      return reply.writeHead(404).end();
  }
}

createServer((request, reply) =>
  answer(request, reply).catch((error) => {
    console.error(error);
    reply.writeHead(503).end(); // the elements try again
  }),
).listen(Number(port), "127.0.0.1", () => console.log(`Open http://127.0.0.1:${port}`));

// The tournaments that this browser has opened by a link. The server lists one only once a round is started.
import { get, tournamentPath, unless } from "../api/http.js";
import { recall, remember } from "../storage.js";

const MOST = 20;

const isInvitation = ({ status, me, barred }) => !me && !barred && ["upcoming", "open"].includes(status);
const others = (id) => (recall("invitations") ?? []).filter((other) => other !== id);

export function noteInvitation(tournament) {
  if (isInvitation(tournament))
    remember("invitations", [tournament.id, ...others(tournament.id)].slice(0, MOST));
}

/** Those that the player can still take up, newest first. The ones that are over are forgotten. */
export async function invitations() {
  const read = async (id) => {
    const tournament = await get(tournamentPath(id)).catch(unless(404));
    if (!tournament || tournament.status === "final") remember("invitations", others(id));
    return tournament;
  };
  return (await Promise.all(others().map(read))).filter((one) => one && isInvitation(one));
}

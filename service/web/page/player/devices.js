// A player's tokens: one for each device, and recovery keys, which are tokens that are kept on no device.
import { act, call, get, unless } from "../api/http.js";
import { ME } from "./account.js";

const RECOVERY_KEY = "Recovery key";
// Tokens of this name were made for a link, which may never have been opened.
const MADE_FOR_A_LINK = "Linked device";

export const isRecoveryKey = ({ name }) => name === RECOVERY_KEY;
export const isSurelyADevice = ({ name }) => name !== RECOVERY_KEY && name !== MADE_FOR_A_LINK;

// Each acts as this browser's player, unless it is given a former player's token.
export const listTokens = async (token) => (await get(`${ME}/tokens`, {}, { token })).items;
export const revoke = ({ id }, token) => call("DELETE", `${ME}/tokens/${id}`, undefined, { token });
export const newPairing = () => act(`${ME}/pairings`);
export const newRecoveryKey = (token) => act(`${ME}/tokens`, { name: RECOVERY_KEY }, { token });

/** For a token that this browser lets go of. Left on the list, it would pass for a way back in. */
export async function giveUpToken(token) {
  const own = (await listTokens(token).catch(unless(401)))?.find((one) => one.current);
  if (own && !isRecoveryKey(own)) await revoke(own, token).catch(unless(401));
}

/** The new token, or undefined for a code that is wrong, used or too old. */
export const redeem = (code) =>
  act("/pairings", { code, name: deviceName() }, { token: null }).catch(unless(404, 422));

/** The profile of a token's player, or undefined if it is nobody's. */
export const profileOf = (token) => get(ME, {}, { token }).catch(unless(401, 403));

/** A recovery key makes a token for this device, so that signing out here does not revoke the key. */
export async function tokenToKeep(token) {
  if (!(await listTokens(token)).some((one) => one.current && isRecoveryKey(one))) return token;
  const made = await act(`${ME}/tokens`, { name: deviceName() }, { token }).catch(unless(409));
  return made?.token ?? token;
}

const deviceName = () => (matchMedia("(pointer: coarse)").matches ? "Phone or tablet" : "Computer");

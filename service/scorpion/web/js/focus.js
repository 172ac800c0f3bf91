// When the control that has the focus is removed, hidden or disabled, a browser drops the focus to the body,
// and a keyboard or a screen reader has to start again from the top.
import { topDialog } from "./dialogs/dialog.js";

const isUsable = (element) => element.isConnected && !element.disabled && element.getClientRects().length > 0;

/** The focus goes to the open dialog instead, or else to `home`. */
export function keepFocus(home) {
  let focused = null;
  addEventListener("focusin", ({ target }) => (focused = target));
  new MutationObserver(() => {
    if (focused && !isUsable(focused)) (topDialog() ?? home).focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "hidden", "open"],
  });
}

// When the control that has the focus is removed, hidden or disabled, a browser drops the focus to the body,
// and a keyboard or a screen reader has to start again from the top.

const isUsable = (element: Element) =>
  element.isConnected && !element.matches(":disabled, [inert]") && element.getClientRects().length > 0;

/** Calls `refocus` whenever that happens inside `area`. */
export function keepFocus(area: HTMLElement, refocus: () => void): void {
  let focused: Element | null = null;
  area.addEventListener("focusin", ({ target }) => (focused = target as Element));
  area.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (focused && isUsable(focused) && focused !== activeElementNear(area)) focused = null;
    }),
  );
  const watched = { subtree: true, childList: true, attributeFilter: ["disabled", "hidden", "open"] };
  new MutationObserver(() => focused && !isUsable(focused) && refocus()).observe(area, watched);
}

/** In the same document or shadow root. */
export const activeElementNear = (node: Node) =>
  (node.getRootNode() as Document).activeElement as HTMLElement | null;

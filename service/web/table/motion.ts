// How cards travel. An element's place is always its final one; animations only show it getting there.

export type Point = { x: number; y: number };

export const GLIDE_MS = 230;
const EASING = "cubic-bezier(.25, .8, .35, 1)";
const IN_THE_AIR = 100;

const systemWantsCalm = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

export const motionIsReduced = (element: Element): boolean =>
  systemWantsCalm.matches || element.closest('[data-motion="reduced"]') !== null;

export function put(element: HTMLElement, { x, y }: Point): void {
  element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

/** `from` is a value of `translate`. A card that is `flying` passes over all the others. */
export function glide(element: HTMLElement, from: string, { flying = false, delay = 0 } = {}): void {
  const to = element.style.translate;
  if (motionIsReduced(element) || from === to) return;
  const zIndex = Number(element.style.zIndex) + (flying ? IN_THE_AIR : 0);
  const frames = [
    { translate: from, zIndex },
    { translate: to, zIndex },
  ];
  element.animate(frames, { duration: GLIDE_MS, easing: EASING, delay, fill: "backwards" });
}

/** Where it is to be seen now, which in mid-flight is not where it belongs. */
export const seenAt = (element: HTMLElement): string =>
  element.getAnimations().length ? getComputedStyle(element).translate : element.style.translate;

/** A style sheet's animations, which may never end, are not waited for. */
export function atRest(element: HTMLElement): Promise<unknown> {
  const journeys = element.getAnimations().filter((animation) => !(animation instanceof CSSAnimation));
  return Promise.allSettled(journeys.map((animation) => animation.finished));
}

export function turnOver(element: HTMLElement): void {
  if (motionIsReduced(element)) return;
  element.animate({ scale: ["0.05 1.04", "1 1"] }, { duration: GLIDE_MS, easing: "ease-out" });
}

export async function flyAway(element: HTMLElement, { x, y }: Point, delay: number): Promise<void> {
  const frames = { translate: `${x}px ${y}px`, scale: 0.2, opacity: 0.3, zIndex: IN_THE_AIR };
  const flight = element.animate(frames, { duration: 2 * GLIDE_MS, easing: "ease-in", delay });
  await Promise.allSettled([flight.finished]);
  element.remove();
}

export function shake(element: HTMLElement): void {
  if (motionIsReduced(element)) return;
  element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 280);
}

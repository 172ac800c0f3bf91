// When the first half of a double press opens or closes a dialog, the second half lands on something that
// the player has not yet seen. It is ignored.
import { topDialog } from "./dialog.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

export function ignoreStrayPresses() {
  let press = null;
  let dialogAtFirst = null;

  // A mouse's clicks are counted by the system, in `detail`. Not every browser counts a finger's.
  function notePress({ pointerType, timeStamp: at, clientX: x, clientY: y }) {
    const close =
      press && at - press.at < DOUBLE_TAP_MS && Math.hypot(x - press.x, y - press.y) < DOUBLE_TAP_PIXELS;
    press = { at, x, y, tappedAgain: pointerType !== "mouse" && close };
  }

  const isRepeat = ({ detail }) => detail > 1 || (detail === 1 && press?.tappedAgain);

  function ignoreIfStray(event) {
    if (isRepeat(event) && topDialog() !== dialogAtFirst) ignore(event);
    else if (event.type === "mousedown") dialogAtFirst = topDialog();
  }

  addEventListener("pointerdown", notePress, true);
  addEventListener("mousedown", ignoreIfStray, true);
  addEventListener("click", ignoreIfStray, true);
  // Holding Enter down would press one dialog's button after another.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

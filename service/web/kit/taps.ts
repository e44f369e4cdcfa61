const DOUBLE_TAP = 500;
const SAME_SPOT = 40;

let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };

const isByKeyboard = (tap: MouseEvent) => tap.detail === 0;

/** Remember a tap that started an action, so that `isSecondTap` can recognise the next. */
export function noteAct(tap: MouseEvent): void {
  if (isByKeyboard(tap)) return;
  last = { time: tap.timeStamp, x: tap.clientX, y: tap.clientY };
}

// The second half of a double tap may land on a link or a radio button that the first has uncovered.
addEventListener("click", (tap) => isSecondTap(tap) && tap.preventDefault(), { capture: true });

/** Whether this is the second half of a double tap. By now a different button may lie under the finger. */
export function isSecondTap(tap: MouseEvent): boolean {
  const distance = Math.hypot(tap.clientX - last.x, tap.clientY - last.y);
  return !isByKeyboard(tap) && tap.timeStamp - last.time < DOUBLE_TAP && distance < SAME_SPOT;
}

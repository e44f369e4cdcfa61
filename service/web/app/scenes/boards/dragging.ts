import type { Place } from "../aiming.ts";
import type { Stage } from "./stage.ts";

/** In pixels. A pointer that moves less has tapped. */
const LEAST_DRAG = 10;

/** Return the token under a pointer, if it can be dragged. */
export function draggable(stage: Stage, { target }: Event): HTMLElement | undefined {
  const token = (target as Element).closest<HTMLElement>("[data-piece]");
  return token && stage.canDrag?.(token.dataset.piece ?? "") ? token : undefined;
}

/** Follow a pointer that has gone down on a board. `placeUnder` says where on the board it comes up. */
export function beginDrag(stage: Stage, down: PointerEvent, placeUnder: (up: PointerEvent) => Place | undefined): void {
  const token = down.isPrimary && down.button === 0 && draggable(stage, down);
  if (!token) return;
  const over = new AbortController();
  const { signal } = over;
  const end = () => {
    over.abort();
    token.style.translate = "";
    token.classList.remove("dragged");
  };
  const move = ({ clientX, clientY }: PointerEvent) => {
    const x = clientX - down.clientX;
    const y = clientY - down.clientY;
    if (Math.hypot(x, y) >= LEAST_DRAG) token.classList.add("dragged");
    if (token.classList.contains("dragged")) token.style.translate = `${x}px ${y}px`;
  };
  const drop = (up: PointerEvent) => {
    const wasDragged = token.classList.contains("dragged");
    const place = placeUnder(up);
    end();
    if (!wasDragged) return;
    // The browser sends a click straight after a drop, if it sends one at all.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    if (place) stage.onDrag?.(token.dataset.piece ?? "", place);
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", end, { signal });
}

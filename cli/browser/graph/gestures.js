// Panning and zooming a graph. Where the page scrolls, the wheel and a single finger are left to scroll it.
import { set } from "../dom.js";

export function followGestures(view) {
  const { canvas } = view;
  let last, grip;

  function zoomAt(factor, { x, y }) {
    const { left, top } = canvas.getBoundingClientRect();
    view.zoom(factor, x - left, y - top);
  }

  function onwheel(event) {
    const page = canvas.closest("main");
    if (page.scrollHeight > page.clientHeight + 1 && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
  }

  function onpointermove(event) {
    if (!last || !event.buttons || grip || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!view.dragged && Math.hypot(dx, dy) < 4) return;
    // A finger that sets off upwards or downwards is scrolling.
    if (!view.dragged && event.pointerType === "touch" && Math.abs(dy) > Math.abs(dx)) return (last = null);
    canvas.setPointerCapture(event.pointerId);
    [last, view.dragged] = [event, true];
    view.pan(dx, dy);
  }

  function ontouch(event) {
    const before = grip;
    grip = event.touches.length === 2 && gripOf(...event.touches);
    if (!grip) return;
    [last, view.dragged] = [null, true];
    if (event.cancelable) event.preventDefault();
    if (!before) return;
    view.pan(grip.x - before.x, grip.y - before.y);
    zoomAt(grip.span / before.span, grip);
  }

  set(canvas, {
    onwheel,
    onpointermove,
    onpointerdown: (event) => event.isPrimary && ([last, view.dragged] = [event, false]),
    onpointerup: () => (last = null),
    onpointercancel: () => (last = null),
  });
  for (const step of ["start", "move", "end", "cancel"]) canvas.addEventListener(`touch${step}`, ontouch);
}

const gripOf = (a, b) => ({
  x: (a.clientX + b.clientX) / 2,
  y: (a.clientY + b.clientY) / 2,
  span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
});

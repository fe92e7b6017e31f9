// Which labels fit. Those that would collide are hidden until the user zooms in or points at them.

const HEIGHT = 15;
const GAP = 3;
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, font = "500 12px") {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

export const boxAround = (x, y, width, height = HEIGHT) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * For marks of { x, y, radius, width }, the most important first, each label's offset or null.
 * `taken` holds the boxes that are in the way.
 */
export function placeLabels(marks, taken, frame) {
  const dots = marks.map(({ x, y, radius }) => boxAround(x, y, 1.6 * radius, 1.6 * radius));
  const inside = (box) => box.left > 0 && box.top > 0 && box.right < frame.width && box.bottom < frame.height;
  return marks.map(({ x, y, radius, width, insists }) => {
    if (!width) return null;
    const [across, down] = [radius + GAP + 1 + width / 2, radius + GAP + HEIGHT / 2];
    const free = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
    ]
      .map(([dx, dy]) => ({ dx, dy, box: boxAround(x + dx, y + dy, width + 2 * GAP) }))
      .filter(({ box }) => inside(box) && !taken.some((other) => overlap(box, other)))
      .map((choice) => ({ ...choice, covers: dots.filter((dot) => overlap(choice.box, dot)).length }));
    const [best] = free.sort((a, b) => a.covers - b.covers);
    if (!best || (best.covers && !insists)) return null;
    taken.push(best.box);
    return best;
  });
}

// Arrows between tokens: lasting ones for the field's links, and brief ones for the latest blows.

const SVG = "http://www.w3.org/2000/svg";
const HEAD = 9;

function find(field, name) {
  const named = [...field.querySelectorAll("[data-who]")].filter((one) => one.dataset.who === name);
  return named.find((one) => one.matches("[data-marker]")) ?? named[0];
}

function boxOf(field, element) {
  const [box, origin] = [element, field].map((one) => one.getBoundingClientRect());
  const [x, y] = [box.left + box.width / 2 - origin.left, box.top + box.height / 2 - origin.top];
  return { x, y, across: box.width / 2, down: box.height / 2 };
}

// Where the line from the middle of one box to that of another leaves the first.
function edge(box, other) {
  const [x, y] = [other.x - box.x, other.y - box.y];
  const share = Math.min(box.across / Math.abs(x), box.down / Math.abs(y), 0.5);
  return { x: box.x + x * share, y: box.y + y * share };
}

function arrow(field, [source, , target], turn) {
  const ends = [source, target].map((name) => find(field, name));
  if (!ends.every(Boolean)) return [];
  const isBlow = turn !== undefined;
  const [from, to] = ends.map((one) => boxOf(field, (isBlow && one.querySelector(".frame")) || one));
  const [start, end] = [edge(from, to), edge(to, from)];
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const barb = (turned) => `${end.x - HEAD * Math.cos(angle + turned)} ${end.y - HEAD * Math.sin(angle + turned)}`;
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", `M${start.x} ${start.y}L${end.x} ${end.y}L${barb(0.5)}L${end.x} ${end.y}L${barb(-0.5)}`);
  path.classList.add(ends[0].matches(".foes") ? "foes" : "party", isBlow ? "blow" : "link");
  if (isBlow) {
    path.setAttribute("pathLength", 1);
    path.style.setProperty("--turn", turn);
  }
  return [path];
}

export function drawArrows(withBlows) {
  const field = document.querySelector(".field");
  if (!field) return;
  const { links, blows } = field.dataset;
  field.querySelector(".links").replaceChildren(...JSON.parse(links).flatMap((link) => arrow(field, link)));
  if (!withBlows) return;
  field.querySelector(".blows").replaceChildren(...JSON.parse(blows).flatMap((blow, turn) => arrow(field, blow, turn)));
}

// A GM drags a token. The field says which ruling that stands for, and this fills in the names.
import { send } from "./forms.js";

const LEAST_DRAG = 8; // pixels
let drag = null;

const filled = (ruling, values) => ruling.replace(/\{(\w+)\}/g, (whole, key) => values[key] ?? whole);

function dropAt({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const [other, place] = [under?.closest("[data-who]"), under?.closest(".place, .map svg")];
  const { who } = drag.token.dataset;
  const onto = under?.closest("[data-draggable]")?.dataset.ruling;
  if (other && onto && other.dataset.who !== who) {
    return { element: other, line: filled(onto, { who, other: other.dataset.who }) };
  }
  if (!place?.dataset.ruling) return null;
  const spot = {};
  if (place.matches("svg")) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(place.getScreenCTM().inverse());
    const [west, north, scale] = ["west", "north", "scale"].map((key) => Number(place.dataset[key]));
    Object.assign(spot, { x: (west + x / scale).toFixed(1), y: (north - y / scale).toFixed(1) });
  }
  return { element: place, line: filled(place.dataset.ruling, { who, ...spot }) };
}

function letGo() {
  drag?.token.classList.remove("dragged");
  drag?.token.style.removeProperty("transform");
  document.querySelector(".drop")?.classList.remove("drop");
  drag = null;
}

document.addEventListener("pointerdown", ({ target, clientX, clientY, button }) => {
  const token = target.closest("[data-draggable] [data-who]");
  drag = token && !button ? { token, x: clientX, y: clientY, hasBegun: false } : null;
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.hasBegun ||= Math.hypot(x, y) > LEAST_DRAG;
  if (!drag.hasBegun) return;
  const scale = drag.token.ownerSVGElement?.getScreenCTM().a ?? 1;
  drag.token.classList.add("dragged");
  drag.token.style.transform = `translate(${x / scale}px, ${y / scale}px)`;
  document.querySelector(".drop")?.classList.remove("drop");
  dropAt(event)?.element.classList.add("drop");
});

document.addEventListener("pointerup", (event) => {
  const dropped = drag?.hasBegun && dropAt(event);
  const form = document.getElementById("tools");
  letGo();
  if (dropped && form) send(form, null, { line: dropped.line });
});

document.addEventListener("pointercancel", letGo);

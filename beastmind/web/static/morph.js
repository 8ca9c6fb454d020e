// Changes the page in place, so that focus, scrolling and what is being typed all stay.

const isField = (node) => node.matches("input, textarea, select");
const own = (node) => node.hasAttribute?.("data-own") && node.getAttribute("class");
const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id")} ${node.dataset?.key} ${own(node)}`;
const asSent = (field) =>
  field.matches("select") ? field.querySelector("[selected]")?.value : field.defaultValue;

function copyAttributes(node, wanted) {
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

export function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-own")) return; // a script draws it
  const changed = isField(node) && asSent(node) !== asSent(wanted) && { to: wanted.value };
  copyAttributes(node, wanted);
  let place = node.firstChild;
  for (const child of [...wanted.childNodes]) {
    let match = place;
    const isNamed = child.getAttribute?.("id");
    while (isNamed && match && identity(match) !== identity(child)) match = match.nextSibling;
    if (match && identity(match) === identity(child)) {
      while (place !== match) place = drop(place);
      morph(match, child);
      place = match.nextSibling;
    } else {
      const replaces = place && !isNamed && !place.getAttribute?.("id");
      node.insertBefore(child, place);
      if (replaces) place = drop(place);
    }
  }
  while (place) place = drop(place);
  if (changed) node.value = changed.to;
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

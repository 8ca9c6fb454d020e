// Sending forms as JSON, and following the links that only change what this page shows.
import { keepTyping, notice, page, refresh, setCutOff, showRefusal } from "./page.js";

// The answer can come between the two taps of a double tap, and the second must not answer that.
const DOUBLE_TAP_MS = 350;
let lastTap = -Infinity;
let sending = Promise.resolve();
let waiting = 0;

export const isSending = () => waiting > 0;
const sentence = (text) => (/^\p{L}+[\s?:]/u.test(text) ? text[0].toUpperCase() + text.slice(1) : text);

function asBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function bodyOf(form, button) {
  const body = Object.fromEntries(new FormData(form));
  if (button?.name) body[button.name] = button.value;
  const listed = [...form.querySelectorAll("[data-listed]")];
  if (listed.length) body[listed[0].name] = listed.map((field) => field.value);
  const picker = form.querySelector("[type=file]");
  if (picker) body[picker.name] = await Promise.all([...picker.files].map(asBase64));
  return body;
}

async function post(form, action, body) {
  let response, reply;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(action, { method: "POST", headers, body: JSON.stringify(body) });
    reply = await response.json();
  } catch {
    return setCutOff(true); // it is never sent again by itself, since it may have arrived
  }
  for (const picker of form.querySelectorAll("[type=file]")) picker.value = "";
  showRefusal(null);
  if (response.status === 409) notice(sentence(reply.error));
  else if (!response.ok) return showRefusal(form.getAttribute("id"), sentence(reply.error))?.scrollIntoView({ block: "nearest" });
  else {
    for (const field of form.querySelectorAll("input:not([type=hidden], [data-sends]), textarea")) {
      [field.value, field.checked] = [field.defaultValue, false];
      keepTyping(field);
    }
    if (reply.go) return location.assign(reply.go);
  }
  await refresh();
}

// What is typed in a field counts for the step at which its turn to be sent comes.
export function send(form, button, more = {}, isTyping = false) {
  const action = form.getAttribute("action");
  const now = !isTyping && bodyOf(form, button);
  waiting++;
  page().setAttribute("aria-busy", "true");
  sending = sending
    .then(async () => post(form, action, { ...(await (now || bodyOf(form, button))), ...more }))
    .catch(() => notice("That file cannot be read."))
    .finally(() => {
      if (--waiting) return;
      page().removeAttribute("aria-busy");
      document.dispatchEvent(new Event("sent"));
    });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const isEdit = location.pathname.startsWith("/prepare/") && !form.matches(".stepper");
  if (isEdit || !isSending()) send(form, event.submitter, {}, isEdit);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]") && target.form.reportValidity()) send(target.form, null, {}, true);
});

document.addEventListener("input", ({ target }) => {
  keepTyping(target);
  if (!target.dataset.sets) return;
  const url = new URL(location);
  url.searchParams.set(target.dataset.sets, target.value);
  refresh(url);
});

async function follow(link) {
  await refresh(link.href);
  const isForItsSheet = link.matches(".token:not(.target), .order a") && !document.querySelector(".token.target[aria-current]");
  if (isForItsSheet || (link.matches(".token") && document.querySelector(".gm .plan"))) {
    document.getElementById("sheet")?.scrollIntoView({ block: "nearest" });
  }
}

function typeFace({ dataset }) {
  const field = document.getElementById(dataset.into);
  const faces = field.value.split(/[\s,]+/).filter(Boolean);
  field.value = (dataset.face ? [...faces, dataset.face] : faces.slice(0, -1)).join(" ");
  keepTyping(field);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const marker = target.closest("[data-marker]");
  const link = marker
    ? [...document.querySelectorAll(".token")].find((one) => one.dataset.who === marker.dataset.who)
    : target.closest("a[data-view]");
  const button = target.closest("button");
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
  if (link && !event.defaultPrevented && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    follow(link);
  } else if (button?.dataset.into) {
    typeFace(button);
  } else if (button && event.detail && !button.form?.hasAttribute("data-repeats")) {
    if (event.timeStamp - lastTap < DOUBLE_TAP_MS) event.preventDefault();
    else lastTap = event.timeStamp;
  }
});

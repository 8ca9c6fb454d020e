// Fetching the page again, and keeping what the server does not know: typing and refusals.
import { drawArrows } from "./arrows.js";
import { morph } from "./morph.js";

const FOR_ONE_TURN = ["form", "toggle", "other"];
const CUT_OFF = "Cut off from beastmind. Nothing is lost, and this page keeps trying.";
const TYPED = "input[id]:not([type=hidden], [type=file], [data-sends]), textarea[id]";

export const page = () => document.getElementById("page");
const status = document.getElementById("status");
let refusal = null;
let latest = 0;
let noticeTimer;

export function setCutOff(isCutOff, cause = CUT_OFF) {
  const was = document.body.classList.contains("is-cut-off");
  document.body.classList.toggle("is-cut-off", isCutOff);
  if (isCutOff || was) status.textContent = isCutOff ? cause : "";
  if (isCutOff) clearTimeout(noticeTimer);
}

export function notice(text) {
  status.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (status.textContent = ""), 4000);
}

export function showRefusal(formId, text) {
  const old = refusal && document.getElementById(refusal.formId)?.querySelector(".error");
  if (old) old.textContent = "";
  refusal = formId ? { formId, text } : null;
  const place = formId && document.getElementById(formId)?.querySelector(".error");
  if (place) place.textContent = text;
  return place;
}

const keyOf = (field) => `${location.pathname} ${field.id}`;

export function keepTyping(field) {
  if (!field.matches(TYPED)) return;
  if (field.value === field.defaultValue) sessionStorage.removeItem(keyOf(field));
  else sessionStorage.setItem(keyOf(field), field.value);
}

function showHints() {
  for (const select of document.querySelectorAll("select[data-hints]")) {
    document.getElementById(select.dataset.hints).placeholder = select.selectedOptions[0].dataset.hint;
  }
}

function settle(hasMoved) {
  if (refusal) showRefusal(refusal.formId, refusal.text);
  page().classList.add("fresh");
  showHints();
  drawArrows(hasMoved);
  const order = document.querySelector(".order ol");
  const actor = order?.querySelector(".actor")?.parentElement;
  if (actor && hasMoved) order.scrollLeft = actor.offsetLeft - order.offsetLeft - 60;
}

export function arrive() {
  for (const field of document.querySelectorAll(TYPED)) {
    field.value = sessionStorage.getItem(keyOf(field)) ?? field.value;
  }
  settle(true);
}

function speak(hasMoved) {
  const lines = document.querySelectorAll(hasMoved ? ".log .new, [data-spoken]" : "[data-spoken]");
  const text = [...lines].map((line) => line.textContent.trim()).join(" ");
  const spoken = document.getElementById("spoken");
  if (!spoken.textContent.endsWith(text)) spoken.textContent = text;
}

export async function refresh(address = location.href) {
  const number = ++latest;
  let response, text;
  try {
    response = await fetch(address);
    text = await response.text();
  } catch {
    return setCutOff(true);
  }
  if (number !== latest) return; // a later request has overtaken this one
  const url = new URL(response.url);
  if (url.pathname !== location.pathname) return location.replace(url);
  const parsed = new DOMParser().parseFromString(text, "text/html");
  const wanted = parsed.getElementById("page");
  if (!wanted) return setCutOff(true, text);
  const hasMoved = wanted.dataset.step !== page().dataset.step;
  if (hasMoved && FOR_ONE_TURN.some((name) => url.searchParams.has(name))) {
    for (const name of FOR_ONE_TURN) url.searchParams.delete(name);
    return refresh(url);
  }
  const hadFocus = document.activeElement;
  const isReplay = url.searchParams.get("at") !== new URL(location).searchParams.get("at");
  if (url.href !== location.href) history.replaceState(null, "", url);
  document.title = parsed.title;
  morph(page(), wanted);
  setCutOff(false);
  settle(hasMoved || isReplay);
  speak(hasMoved);
  const wasAButton = hasMoved && hadFocus.matches("#turn :is(button, a), #faces");
  if (wasAButton || (hadFocus !== document.body && !hadFocus.isConnected)) {
    const first = matchMedia("(pointer: fine)").matches && document.querySelector("[data-first]");
    (first || document.getElementById("turn"))?.focus({ preventScroll: true });
  }
}

document.addEventListener("change", showHints);
addEventListener("resize", () => drawArrows(false));

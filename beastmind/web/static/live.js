// Following the server's events, and saying so when they stop.
import { isSending } from "./forms.js";
import { page, refresh, setCutOff } from "./page.js";

const SILENCE_MS = 12000; // the server speaks every five seconds
const RETRY_MS = 1000;
let source, timer, announced, isCatchingUp;

async function catchUp() {
  if (isCatchingUp || isSending()) return;
  const isCutOff = document.body.classList.contains("is-cut-off");
  if (!isCutOff && (!announced || announced === page().dataset.version)) return;
  isCatchingUp = true;
  const asked = announced;
  await refresh();
  isCatchingUp = false;
  if (announced !== asked) catchUp();
}

async function lost() {
  source.close();
  clearTimeout(timer);
  timer = setTimeout(connect, RETRY_MS);
  if (!document.body.classList.contains("is-cut-off")) setCutOff(true);
  await refresh(); // if the server is there but turns us away, this tells why
}

// A hidden tab lets go, since a browser allows only six connections to a host.
function connect() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden || !page().dataset.events) return;
  source = new EventSource(page().dataset.events);
  source.onerror = () => {
    clearTimeout(timer);
    timer = setTimeout(lost, 200); // leaving the page is an error too
  };
  source.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    announced = data;
    catchUp();
  };
  timer = setTimeout(lost, SILENCE_MS);
}

document.addEventListener("sent", catchUp);
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", ({ persisted }) => {
  connect();
  if (persisted) refresh();
});

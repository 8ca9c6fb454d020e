// Enter takes the usual answer, the arrows step through a replay, and Escape closes things.

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (key === "Escape") {
    const open = document.querySelector(".menu[open], .others details[open]");
    open?.removeAttribute("open");
    open?.querySelector("summary").focus();
  }
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Enter" && target.matches("body, #turn")) {
    document.querySelector("[data-enter]")?.click();
  } else if (key.startsWith("Arrow") && !target.matches("input, select, textarea")) {
    document.querySelector(`[data-arrow="${key}"]`)?.click();
  } else if (/^[a-z?]$/i.test(key) && target.matches("body, #turn")) {
    document.getElementById("line")?.focus(); // a GM can just start typing
  }
});

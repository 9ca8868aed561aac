// Moves between a claim and its evidence, by keyboard as well as by pointer.

const panel = document.getElementById("evidence");
let opener = null;

function close() {
  delete panel.dataset.open;
  opener?.focus();
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== panel) return;
  const source = detail.requestConfig.elt;
  if (source.isConnected) {
    opener?.removeAttribute("aria-current");
    opener = source;
    opener.setAttribute("aria-current", "true");
  }
  panel.dataset.open = "";
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
});

// Nothing may replace a sentence that is being typed: not a finished job, nor a stray click.
const typing = () => [...document.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue);

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!typing()) return;
  const polling = event.detail.elt.matches(".activity");
  const leaving = event.detail.target === panel;
  if (polling || (leaving && !confirm("Leave without saving your wording?"))) event.preventDefault();
});

let saving = false;
document.addEventListener("submit", ({ target }) => (saving = Boolean(target.querySelector("textarea"))));
addEventListener("beforeunload", (event) => typing() && !saving && event.preventDefault());

// The page may be out of date, as when consent has changed; reloading shows what holds now.
document.addEventListener("htmx:responseError", () => location.reload());

panel?.addEventListener("click", ({ target }) => target.matches("[data-close-evidence]") && close());
panel?.addEventListener("keydown", ({ key }) => key === "Escape" && close());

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

// The page may be out of date, as when consent has changed; reloading shows what holds now.
document.addEventListener("htmx:responseError", () => location.reload());

panel?.addEventListener("click", ({ target }) => target.matches("[data-close-evidence]") && close());
panel?.addEventListener("keydown", ({ key }) => key === "Escape" && close());

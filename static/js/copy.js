// The text is fetched from its export, so that copying it is audited like any other export.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const text = fetch(button.dataset.copy).then((answer) =>
      answer.ok && !answer.redirected ? answer.text() : Promise.reject(),
    );
    // Safari allows only a write that starts within the click, so it is given the promise.
    const item = new ClipboardItem({ "text/plain": text.then((words) => new Blob([words], { type: "text/plain" })) });
    const status = document.getElementById("copy-status");
    await navigator.clipboard.write([item]).then(
      () => (status.textContent = "Copied."),
      () => (status.textContent = "It could not be copied. Download the text instead."),
    );
  });
}

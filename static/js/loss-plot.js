import { colour, draw, pageData } from "./plot.js";

const element = document.getElementById("loss-plot");
let live = pageData("loss-data");

function figure() {
  const axis = (text) => ({ title: { text }, rangemode: "tozero", fixedrange: true, gridcolor: colour("line") });
  return {
    traces: [
      {
        x: live.losses.map(([seconds]) => seconds / 60),
        y: live.losses.map(([, loss]) => loss),
        mode: live.losses.length > 1 ? "lines" : "markers",
        line: { color: colour("accent") },
        hovertemplate: "%{y:.3f}<extra></extra>",
      },
    ],
    layout: { margin: { l: 52, r: 8, t: 8, b: 44 }, xaxis: axis("Minutes"), yaxis: axis("Nats a token") },
  };
}

const redraw = await draw(element, figure, () => {});
while (live.running) {
  await new Promise((wake) => setTimeout(wake, 2000));
  const answer = await fetch(element.dataset.address).catch(() => null);
  if (!answer) continue; // The server may be restarting.
  live = answer.ok && !answer.redirected ? await answer.json() : { ...live, running: false };
  if (!live.running) location.reload();
  document.querySelector("progress").value = live.done;
  redraw();
}

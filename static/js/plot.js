// What the plots share: the page's colours, a time axis, and no route off this machine.

const DAY = 24 * 60 * 60 * 1000;

export const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
export const time = (day) => Date.parse(day);
export const dayAfter = (day) => time(day) + DAY;
// plotly.js reads labels as HTML.
export const plainText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
export const pageData = (id) => JSON.parse(document.getElementById(id).textContent);

export function timeAxis(first, last) {
  const margin = (dayAfter(last) - time(first)) / 60;
  return {
    type: "date",
    range: [time(first) - margin, dayAfter(last) + margin],
    fixedrange: true,
    showgrid: false,
    linecolor: colour("line"),
  };
}

// `figure` is called again whenever the colours change.
export async function draw(element, figure, onClick) {
  // Loaded last, since it is large and nothing else on the page should wait for it.
  await import("../plotly/plotly.min.js");
  const render = () => {
    const { traces, layout } = figure();
    const look = {
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { family: colour("sans"), size: 12, color: colour("muted") },
      hoverlabel: { bgcolor: colour("card"), bordercolor: colour("edge"), font: { color: colour("ink") } },
      hovermode: "closest",
      dragmode: false,
      showlegend: false,
    };
    // The mode bar has a button that uploads the chart.
    return Plotly.react(element, traces, { ...look, ...layout }, { displayModeBar: false, responsive: true });
  };
  await render();
  element.on("plotly_click", ({ points }) => onClick(points[0].customdata));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
  return render;
}

export function showEvidence(element, address) {
  htmx.ajax("GET", address, { source: element, target: "#evidence" });
}

// The caller says how high they stand.
export function eventMarkers(marks) {
  return {
    x: marks.map(({ day }) => day),
    hovertext: marks.map(({ label }) => plainText(label)),
    customdata: marks.map(({ key }) => ({ key })),
    mode: "markers",
    hoverinfo: "text",
    marker: {
      symbol: "diamond",
      size: 10,
      color: marks.map(({ confirmed }) => colour(confirmed ? "ink" : "card")),
      line: { width: 1.5, color: colour("ink") },
    },
  };
}

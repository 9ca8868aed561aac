import { colour, dayAfter, draw, eventMarkers, pageData, showEvidence, time, timeAxis } from "./plot.js";

const element = document.getElementById("mood-plot");
const { first, last, gaps, unknown, points, bars, events } = pageData("mood-data");
const crowded = points.length > 150;

// A line is never drawn across a silence, nor between points that `belongs` leaves out.
function line(belongs, style) {
  const x = [], y = [];
  points.forEach((point, place) => {
    const before = points[place - 1];
    const silent = before && [...gaps, ...unknown].some(([start]) => before.day < start && start < point.day);
    if (silent || !belongs(point)) x.push(null), y.push(null);
    if (belongs(point)) x.push(point.day), y.push(point.mood);
  });
  return { x, y, mode: "lines", line: style, hoverinfo: "skip" };
}

function markers(chosen, marker) {
  return {
    x: chosen.map(({ day }) => day),
    y: chosen.map(({ mood }) => mood),
    hovertext: chosen.map(({ label }) => label),
    customdata: chosen.map(({ post }) => ({ post })),
    mode: "markers",
    hoverinfo: "text",
    marker,
  };
}

function volume() {
  return {
    type: "bar",
    yaxis: "y2",
    x: bars.map((bar) => (time(bar.first) + dayAfter(bar.last)) / 2),
    y: bars.map(({ posts }) => posts),
    width: bars.map((bar) => 0.8 * (dayAfter(bar.last) - time(bar.first))),
    hovertext: bars.map(({ name, posts }) => `${name}: ${posts} ${posts === 1 ? "post" : "posts"}`),
    customdata: bars,
    hoverinfo: "text",
    marker: { color: colour("shade-2") },
  };
}

function band(from, to, style) {
  return { type: "rect", yref: "paper", x0: from, x1: to, y0: 0, y1: 1, layer: "below", ...style };
}

function figure() {
  const switches = points.filter((point) => point.switch);
  const ordinary = points.filter((point) => !point.switch);
  const size = ({ reviewed }) => (crowded ? 3.5 : 7) * (reviewed ? 0.7 : 1);
  const triangle = ({ direction, confirmed }) =>
    `triangle-${direction === "better" ? "up" : "down"}${confirmed ? "" : "-open"}`;
  const shapes = gaps.map(([start, end]) =>
    band(start, dayAfter(end), { fillcolor: colour("well"), line: { width: 0 } }),
  );
  for (const [start, end] of unknown) {
    const outline = { width: 1, dash: "dot", color: colour("edge") };
    const roomy = dayAfter(end) - time(start) > (time(last) - time(first)) / 40;
    const label = { text: roomy ? "Not imported" : "", font: { size: 11 }, textangle: -90 };
    shapes.push(band(start, dayAfter(end), { line: outline, label }));
  }
  return {
    traces: [
      line(({ escalation }) => escalation, { color: colour("shade-2"), width: crowded ? 4 : 8 }),
      line(() => !crowded, { color: colour("accent"), width: 1 }),
      markers(ordinary, { color: ordinary.map(({ reviewed }) => colour(reviewed ? "edge" : "accent")), size: ordinary.map(size), opacity: 1 }),
      markers(switches, {
        color: colour("ink"),
        size: crowded ? 7 : 12,
        symbol: switches.map(triangle),
        line: { width: 1.5, color: colour("ink") },
      }),
      volume(),
      { ...eventMarkers(events), y: events.map(() => 1.15) },
    ],
    layout: {
      shapes,
      dragmode: "select",
      selectdirection: "h",
      margin: { l: 52, r: 4, t: 4, b: 28 },
      xaxis: { ...timeAxis(first, last), anchor: "y2" },
      yaxis: {
        domain: [0.22, 1],
        range: [-1.1, events.length ? 1.3 : 1.1],
        tickvals: [-0.8, 0, 0.8],
        ticktext: ["Low ", "Neutral ", "Good "],
        showgrid: false,
        zerolinecolor: colour("line"),
        fixedrange: true,
      },
      yaxis2: {
        domain: [0, 0.16],
        tickvals: [Math.max(...bars.map(({ posts }) => posts)) / 2],
        ticktext: ["Posts "],
        showgrid: false,
        zeroline: false,
        fixedrange: true,
      },
    },
  };
}

await draw(element, figure, (chosen) => {
  if (chosen.post) showEvidence(element, `${element.dataset.posts}${chosen.post}/`);
  else if (chosen.key) showEvidence(element, `${element.dataset.events}${chosen.key}/`);
  else location.assign(`${element.dataset.posts}?first=${chosen.first}&last=${chosen.last}`);
});

element.on("plotly_selected", (selection) => {
  if (!selection?.range) return;
  const [from, to] = selection.range.x.map((instant) => instant.slice(0, 10)).sort();
  location.assign(`?first=${from}&last=${to}`);
});

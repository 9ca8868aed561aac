import { colour, dayAfter, draw, eventMarkers, pageData, plainText, showEvidence, time, timeAxis } from "./plot.js";

const element = document.getElementById("event-lanes");
const { first, last, lanes, marks, spans } = pageData("event-data");
const laneOf = ({ lane }) => lanes.indexOf(lane);

function treatment(span) {
  const style = span.ended ? { width: 10 } : { width: 3, dash: "dot" };
  return {
    x: [span.from, span.to],
    y: [laneOf(span), laneOf(span)],
    mode: "lines",
    line: { color: colour("shade-2"), ...style },
    hoverinfo: "skip",
  };
}

function figure() {
  const uncertainty = {
    symmetric: false,
    array: marks.map(({ day, latest }) => dayAfter(latest) - time(day)),
    arrayminus: marks.map(({ day, earliest }) => time(day) - time(earliest)),
    color: colour("edge"),
    thickness: 1.5,
    width: 4,
  };
  return {
    traces: [...spans.map(treatment), { ...eventMarkers(marks), y: marks.map(laneOf), error_x: uncertainty }],
    layout: {
      margin: { l: 4, r: 4, t: 4, b: 28 },
      xaxis: timeAxis(first, last),
      yaxis: {
        range: [lanes.length - 0.5, -0.5],
        tickvals: [...lanes.keys()],
        ticktext: lanes.map((lane) => `${plainText(lane)}  `),
        automargin: true,
        gridcolor: colour("line"),
        zeroline: false,
        fixedrange: true,
      },
    },
  };
}

element.style.height = `${3 + 2.5 * lanes.length}rem`;
draw(element, figure, ({ key }) => showEvidence(element, `${element.dataset.events}${key}/`));

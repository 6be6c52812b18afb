// The list of functions, and what the address chooses: `#` for the findings, `#7` for a function, and `#7:14`
// for one of its lines.

/** Of each kind, until the rest are asked for. */
const SHOWN_FINDINGS = 8;
const TIERS = ["interpreter", "baseline", "optimized"];

const timeline = new Timeline();
const functionView = new FunctionView();
const search = /** @type {HTMLInputElement} */ (byId("search"));
const hottestFirst = [...index.functions.keys()].sort((a, b) => {
  const [first, second] = [index.functions[a], index.functions[b]];
  return second.time - first.time || TIERS.indexOf(second.tier) - TIERS.indexOf(first.tier);
});

const functionList = new List(byId("functions"), 42, (/** @type {number} */ id) => {
  const entry = index.functions[id];
  return element(
    "a",
    {
      className: `entry ${id === timeline.chosen ? "current" : ""}`,
      href: `#${id}`,
      title: `${entry.name}\n${placeOf(entry)}`,
    },
    element("span", {}, entry.name),
    element("span", {}, entry.time ? showTime(entry.time) : ""),
    element("span", { className: "faint" }, placeOf(entry).replace(/.*[/\\]/, "")),
    element("span", { className: entry.tier }, entry.tier),
  );
});

function listFunctions() {
  const wanted = search.value.trim().toLowerCase();
  const matches = (/** @type {Entry} */ entry) =>
    `${entry.name} ${placeOf(entry)}`.toLowerCase().includes(wanted);
  functionList.show(
    hottestFirst.filter(id => matches(index.functions[id])),
    "No function matches.",
  );
}

function listFindings() {
  const groups = [...Map.groupBy(index.findings, finding => finding.heading)].map(([heading, findings]) => {
    const list = element("div", {}, ...findings.slice(0, SHOWN_FINDINGS).map(findingLink));
    const more = element(
      "button",
      { onclick: () => fill(list, findings.map(findingLink)) },
      `Show all ${findings.length}`,
    );
    if (findings.length > SHOWN_FINDINGS) list.append(more);
    return element("div", {}, element("h2", {}, heading), list);
  });
  fill(
    byId("overview"),
    groups.length ? groups : [element("h2", {}, "Nothing to report. Pick a function to see inside it.")],
  );
}

/** A page with no address opens at the hottest function. */
async function navigate() {
  const [id, line] = location.href.includes("#")
    ? location.hash
        .slice(1)
        .split(":")
        .map(part => parseInt(part))
    : hottestFirst.slice(0, 1);
  const isFunction = id in index.functions;
  [byId("overview").hidden, byId("function").hidden] = [isFunction, !isFunction];
  timeline.chosen = isFunction ? id : undefined;
  timeline.draw();
  functionList.draw();
  if (isFunction) await functionView.show(id, line);
}

const extent = `${counted(index.functions.length, "function")} in ${showTime(index.duration)}`;
byId("summary").textContent = index.isComplete
  ? extent
  : `${extent}. The notes ran out of room, so later things are missing.`;
byId("all-findings").textContent = counted(index.findings.length, "finding");
search.oninput = listFunctions;
search.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
  if (key === "Enter" && functionList.items.length) location.hash = String(functionList.items[0]);
});
addEventListener("hashchange", navigate);
showStatus("Click a line of any listing to mark it in the others.");
listFunctions();
listFindings();
navigate();

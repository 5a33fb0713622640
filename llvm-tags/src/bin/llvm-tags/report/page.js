"use strict";
const byId = (id) => document.getElementById(id);
const page = JSON.parse(byId("data").textContent);
/** The rows on the page, each with its element. */
let shown = [];
let current = null;

function add(parent, name, text, className = "") {
  const element = parent.appendChild(document.createElement(name));
  element.textContent = text;
  element.className = className;
  return element;
}

/** Marks the rows that share a tag with `source`, and no others. */
function mark(className, source) {
  const tags = new Set(source?.tags);
  for (const { row, element } of shown)
    element.classList.toggle(className, row.tags.some((tag) => tags.has(tag)));
}

function pin(row, pane) {
  const wasPinned = shown.some((entry) => entry.row === row && entry.element.matches(".pinned"));
  mark("pinned", wasPinned ? null : row);
  const other = byId(pane === "ir" ? "code" : "ir");
  other.querySelector(".pinned")?.scrollIntoView({ block: "nearest", inline: "start" });
}

const samplesIn = (rows) => rows.reduce((sum, row) => sum + (row.samples ?? 0), 0);
const percent = (samples) => `${((100 * samples) / page.samples).toFixed(1)}%`;

/** A line of IR has the samples of all the code that shares a tag with it. */
function showHeat(element, row, pane, sampled) {
  const isLinked = (code) => code.tags.some((tag) => row.tags.includes(tag));
  const samples = samplesIn(pane === "code" ? [row] : sampled.filter(isLinked));
  const heat = add(element, "span", samples ? percent(samples) : "", "heat");
  heat.style.setProperty("--heat", samples && samples / samplesIn(sampled));
  element.prepend(heat);
}

function show(chosen) {
  current = chosen;
  shown = [];
  const sampled = chosen.code.filter((row) => row.samples);
  for (const pane of ["ir", "code"]) {
    byId(pane).replaceChildren();
    for (const row of chosen[pane]) {
      const element = add(byId(pane), "div", row.text, row.tags.length ? "tagged" : "");
      shown.push({ row, element });
      if (page.samples) showHeat(element, row, pane, sampled);
      if (!row.tags.length) continue;
      const labels = row.tags.map((tag) => page.tags[tag]);
      if (pane === "code") labels.forEach((label) => add(element, "span", label, "tag"));
      element.title = labels.join("\n");
      element.tabIndex = 0;
      element.onmouseover = element.onfocus = () => mark("linked", row);
      element.onmouseout = element.onblur = () => mark("linked", null);
      element.onclick = () => pin(row, pane);
      element.onkeydown = (event) => void (event.key === "Enter" && pin(row, pane));
    }
  }
  if (!chosen.ir.length) add(byId("ir"), "div", "No IR file that was given defines this function.");
  for (const other of page.functions) other.button.ariaCurrent = String(other === chosen);
}

function search() {
  const query = byId("search").value.toLowerCase();
  const holds = (text) => text.toLowerCase().includes(query);
  const rowHolds = (row) => holds(row.text) || row.tags.some((tag) => holds(page.tags[tag]));
  const matching = page.functions.filter((candidate) => {
    const { name, ir, code, button } = candidate;
    button.hidden = !(holds(name) || code.some(rowHolds) || ir.some(rowHolds));
    return !button.hidden;
  });
  byId("count").textContent = `${matching.length} of ${page.functions.length} functions`;
  if (matching.length && !matching.includes(current)) show(matching[0]);
  for (const { row, element } of shown) element.classList.toggle("found", !!query && rowHolds(row));
  for (const pane of ["ir", "code"])
    byId(pane).querySelector(".found")?.scrollIntoView({ block: "nearest", inline: "start" });
}

document.title = byId("title").textContent = page.title;
for (const entry of page.functions) entry.samples = samplesIn(entry.code);
page.functions.sort((a, b) => b.samples - a.samples);
for (const entry of page.functions) {
  const heat = entry.samples ? `${percent(entry.samples)} ` : "";
  entry.button = add(byId("functions"), "button", heat + entry.name);
  entry.button.title = entry.name;
  entry.button.onclick = () => {
    show(entry);
    search();
  };
}
byId("search").oninput = search;
search();

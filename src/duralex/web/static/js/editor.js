/** The house-rule editor. Each change is sent to the server, which keeps it or says why not. */

import { Refusal, request } from "./api.js";
import { Choices } from "./choices.js";
import { all, dataOf, one } from "./dom.js";
import { Grid, renamed } from "./grid.js";

/** @typedef {import("./grid.js").Row} Row */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const PAUSE = 600;
const API = "/api/v1/house-rules";

const form = one("#editor", HTMLFormElement);
const choices = new Choices(form);
/** All that the page does not show, such as scenarios, is sent back as it came. */
const loaded = JSON.parse(form.dataset.document ?? "");
/** @type {Field[]} */
const fields = [
  ...all("[data-path]", HTMLInputElement, form),
  ...all("[data-path]", HTMLSelectElement, form),
];
/** @type {import("./grid.js").Layout[]} */
const layouts = JSON.parse(form.dataset.grids ?? "");
/** @type {Grid[]} */
const grids = layouts.map((layout) => {
  const element = one(`[data-table="${layout.name}"]`, HTMLDetailsElement);
  return new Grid(element, layout, loaded.tables[layout.name]?.rows, (old, name) => {
    for (const grid of grids) grid.followArea(old, name);
    for (const field of fields) {
      if (name && field.dataset.names) field.value = renamed(field.value, old, name);
    }
  });
});
for (const field of fields) {
  field.value = [loaded.set[field.dataset.path ?? ""] ?? field.dataset.usual].flat().join("; ");
}
const firstScenario = choices.scenario?.value;
let id = form.dataset.id ?? "";

/** What belongs to an amendment that is off stays on the page, but is not sent. */
function applies(/** @type {Element} */ element) {
  const amendment = element.closest("[data-amendment]")?.getAttribute("data-amendment");
  const optional = choices.amendments.some((each) => each.value === amendment);
  return !amendment || choices.isOn(amendment) || (!optional && "scenarios" in loaded);
}

const isChanged = (/** @type {Field} */ field) => field.value.trim() !== field.dataset.usual;

function written() {
  const [set, tables] = [{ ...loaded.set }, { ...loaded.tables }];
  for (const field of fields) {
    const path = field.dataset.path ?? "";
    if (applies(field) && isChanged(field)) set[path] = field.value;
    else delete set[path];
  }
  for (const grid of grids) {
    if (applies(grid.element) && grid.changed) tables[grid.layout.name] = { rows: grid.filled };
    else delete tables[grid.layout.name];
  }
  const { title, author, notes, players } = Object.fromEntries(new FormData(form));
  const about = { title, author, notes, players: players || undefined };
  return {
    ...loaded,
    ...about,
    scenario: choices.scenario?.value,
    with: [...new Set([...choices.ticked, ...loaded.with.filter(choices.isOn, choices)])],
    set,
    tables,
  };
}

function refresh() {
  choices.refresh();
  const numbers = new Map(fields.map((each) => [each.dataset.path?.toUpperCase(), each.value]));
  for (const rule of all("[data-sentence]", HTMLElement)) {
    const sentence = rule.dataset.sentence ?? "";
    rule.textContent = sentence.replace(/\{(\w+)\}/g, (_, name) => numbers.get(name) ?? "…");
  }
  const wanted = one("#find-setting", HTMLInputElement).value.trim().toLowerCase();
  for (const chapter of all(".chapter", HTMLDetailsElement)) {
    const settings = all(".setting", HTMLElement, chapter);
    for (const setting of settings) {
      const words = one("label", HTMLElement, setting).textContent?.toLowerCase() ?? "";
      setting.hidden = !(applies(setting) && words.includes(wanted));
      setting.classList.toggle(
        "changed",
        fields.some((f) => setting.contains(f) && isChanged(f)),
      );
    }
    const changed = settings.filter((each) => applies(each) && each.matches(".changed")).length;
    chapter.hidden = settings.every((each) => each.hidden);
    chapter.open ||= Boolean(wanted);
    chapter.classList.toggle("changed", changed > 0);
    one("[data-tally]", HTMLElement, chapter).textContent = changed ? `${changed} changed` : "";
  }
  for (const grid of grids) grid.element.hidden = !applies(grid.element);
}

/**
 * @param {import("./api.js").Problem[]} problems
 * @param {Record<string, {rows: Row[]}>} tables as they were sent
 */
function showProblems(problems, tables) {
  for (const each of all("[aria-invalid]", HTMLElement)) each.removeAttribute("aria-invalid");
  const items = problems.map(({ text, at: [key, name, , row, column] }) => {
    const grid = grids.find((each) => key === "tables" && each.layout.name === name);
    const field = fields.find((each) => key === "set" && each.dataset.path === name);
    const place = () =>
      grid
        ? (grid.input(tables[`${name}`]?.rows[Number(row)], column) ?? grid.element)
        : (field ?? form.querySelector(`[name="${CSS.escape(`${key}`)}"]`));
    if (place() !== grid?.element) place()?.setAttribute("aria-invalid", "true");
    const link = Object.assign(document.createElement("button"), { textContent: text });
    link.addEventListener("click", () => {
      grid?.reveal();
      field?.closest("details")?.setAttribute("open", "");
      const found = place();
      found?.scrollIntoView({ block: "center", inline: "center" });
      if (found instanceof HTMLElement) found.focus();
    });
    const item = document.createElement("li");
    item.append(link);
    return item;
  });
  one("#problems", HTMLElement).replaceChildren(...items);
}

const say = (/** @type {string} */ words) => {
  one("#saving", HTMLElement).textContent = words;
};

refresh();
let kept = JSON.stringify(written());
let saving = Promise.resolve(true);
let timer = 0;

/** Whether the server now has what the page shows. */
async function send() {
  const sent = written();
  const text = JSON.stringify(sent);
  try {
    if (!id || text !== kept) {
      id ||= (await request("POST", API, new File([`game = "${loaded.game}"`], ""))).id;
      history.replaceState(null, "", `/house-rules/${id}`);
      await request("PUT", `${API}/${id}`, sent);
    }
  } catch (error) {
    const listed = error instanceof Refusal ? error.problems : [];
    const reached = error instanceof Refusal && error.status;
    const message = reached ? error.message : "Dura Lex cannot be reached. Keep this page open.";
    showProblems(listed.length ? listed : [{ text: message, at: [] }], sent.tables);
    say("Not saved");
    return false;
  }
  kept = text;
  showProblems([], {});
  say("Saved");
  // Another scenario has other numbers.
  if (sent.scenario !== firstScenario && text === JSON.stringify(written())) location.reload();
  return true;
}

/** One at a time, so that an older draft cannot arrive last. */
function save() {
  clearTimeout(timer);
  saving = saving.then(send);
  return saving;
}

function onEdit(/** @type {Event} */ { target }) {
  refresh();
  if (target instanceof HTMLInputElement && target.type === "search") return;
  say("Saving…");
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
}

form.addEventListener("change", onEdit);
// A tick is dealt with at its change, after the amendments that it needs have followed.
form.addEventListener("input", (event) => {
  if (!(event.target instanceof Element && event.target.closest("#amendments"))) onEdit(event);
});
form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("click", async (event) => {
  const reset = event.target instanceof Element ? event.target.closest("[data-reset]") : null;
  for (const field of fields.filter((each) => reset?.parentElement?.contains(each))) {
    field.value = field.dataset.usual ?? "";
    onEdit(event);
  }
  const address = dataOf(event, "go");
  if (address && (await save())) location.assign(address.replace("ID", id));
});

addEventListener("beforeunload", (event) => {
  if (JSON.stringify(written()) !== kept) event.preventDefault();
});

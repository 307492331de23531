import { request } from "./api.js";
import { all, dataOf, one } from "./dom.js";

const form = one("#new-game", HTMLFormElement);
const seats = all(".seat", HTMLElement, form);
const amendments = all("[name=amendment]", HTMLInputElement, form);
const problem = one(".problem", HTMLElement, form);

/** @param {HTMLInputElement} amendment */
const needsOf = (amendment) => (amendment.dataset.needs ?? "").split(" ");
const scenario = () => all("[name=scenario]", HTMLInputElement, form).find((each) => each.checked);
/** Those that the scenario needs are left to the server, and those of other scenarios are hidden. */
const ticked = () =>
  amendments.filter((each) => each.checked && !each.matches(":disabled")).map((each) => each.value);

/** Show the scenario's own rules and readings, and lock the amendments that it needs. */
function followScenario() {
  const chosen = scenario();
  for (const group of all("[data-scenario]", HTMLElement, form)) {
    group.hidden = !["", chosen?.value].includes(group.dataset.scenario);
    if (group instanceof HTMLFieldSetElement) group.disabled = group.hidden;
  }
  for (const each of amendments) {
    each.disabled = Boolean(chosen && needsOf(chosen).includes(each.value));
    each.checked ||= each.disabled;
  }
}

function chosenSeats() {
  const count = Number(new FormData(form).get("players"));
  return seats.slice(0, count).map((seat) => ({
    name: one("input", HTMLInputElement, seat).value,
    player: one("select", HTMLSelectElement, seat).value,
  }));
}

/**
 * An amendment brings those that it needs, and takes away those that need it.
 * @param {HTMLInputElement} changed
 */
function followNeeds(changed) {
  for (const other of amendments) {
    if (changed.checked && needsOf(changed).includes(other.value)) other.checked = true;
    if (!changed.checked && needsOf(other).includes(changed.value)) other.checked = false;
  }
}

function refresh() {
  followScenario();
  const chosen = chosenSeats();
  seats.forEach((seat, place) => {
    seat.hidden = place >= chosen.length;
  });
  one("#curtain", HTMLElement).hidden = chosen.filter((s) => s.player === "human").length < 2;
  for (const bundle of all(".bundle", HTMLElement)) {
    const members = amendments.filter((each) => bundle.contains(each));
    const whole = one("[data-bundle]", HTMLInputElement, bundle);
    whole.checked = members.every((each) => each.checked);
    whole.indeterminate = !whole.checked && members.some((each) => each.checked);
  }
  const chosenScenario = scenario() ? `&scenario=${scenario()?.value}` : "";
  one("#rules", HTMLAnchorElement).search = `with=${ticked().join(",")}${chosenScenario}`;
}

/** @param {() => Promise<void>} action */
async function reporting(action) {
  try {
    await action();
  } catch (error) {
    problem.textContent = error instanceof Error ? error.message : String(error);
  }
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "checkbox") {
    const bundle = "bundle" in target.dataset ? target.closest(".bundle") : target;
    for (const each of amendments.filter((a) => bundle?.contains(a) && !a.disabled)) {
      each.checked = target.checked;
      followNeeds(each);
    }
  }
  refresh();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const start = one(".start", HTMLButtonElement);
  start.disabled = true;
  await reporting(async () => {
    const table = await request("POST", "/api/v1/tables", {
      game: form.dataset.game,
      seats: chosenSeats(),
      scenario: scenario()?.value,
      amendments: ticked(),
      curtain: new FormData(form).has("curtain"),
    });
    location.assign(`/tables/${table.id}?at=1&play`);
  });
  start.disabled = false;
});

document.addEventListener("click", (event) => {
  const id = dataOf(event, "delete");
  if (id && confirm("Delete this game for good?")) {
    reporting(async () => {
      await request("DELETE", `/api/v1/tables/${id}`);
      location.reload();
    });
  }
});

addEventListener("pageshow", refresh);
refresh();

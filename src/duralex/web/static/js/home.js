import { reporting, request } from "./api.js";
import { all, one } from "./dom.js";

const form = one("#new-game", HTMLFormElement);
const seats = all(".seat", HTMLElement, form);
const amendments = all("[name=amendment]", HTMLInputElement, form);
const online = () => new FormData(form).get("where") === "online";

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
  const humans = chosen.filter((seat) => seat.player === "human").length;
  one("#curtain", HTMLElement).hidden = online() || humans < 2;
  one("#online", HTMLElement).hidden = !online();
  for (const bundle of all(".bundle", HTMLElement)) {
    const members = amendments.filter((each) => bundle.contains(each));
    const whole = one("[data-bundle]", HTMLInputElement, bundle);
    whole.checked = members.every((each) => each.checked);
    whole.indeterminate = !whole.checked && members.some((each) => each.checked);
  }
  const chosenScenario = scenario() ? `&scenario=${scenario()?.value}` : "";
  one("#rules", HTMLAnchorElement).search = `with=${ticked().join(",")}${chosenScenario}`;
}

/** A table for links is for friends, so the seats that were left as they came go to humans. */
function seatFriends() {
  for (const select of all(".seat select:not([data-chosen])", HTMLSelectElement)) {
    select.value = "human";
  }
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "where" && online()) seatFriends();
  if (target instanceof HTMLSelectElement) target.dataset.chosen = "";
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
  await reporting(form, async () => {
    const table = await request("POST", "/api/v1/tables", {
      game: form.dataset.game,
      seats: chosenSeats(),
      scenario: scenario()?.value,
      amendments: ticked(),
      curtain: new FormData(form).has("curtain"),
      online: online(),
      deadline: (online() && Number(new FormData(form).get("deadline"))) || null,
    });
    const key = { key: table.host_key };
    if (online()) await request("POST", `/api/v1/tables/${table.id}/device`, key);
    location.assign(`/tables/${table.id}${online() ? "" : "?at=1&play"}`);
  });
  start.disabled = false;
});

addEventListener("pageshow", refresh);
refresh();

/** The Table dialog: seats, links, notices, roll-back, the deadline and the record. */

import { reporting, request } from "./api.js";
import { all, dataOf, onClick, one, onSubmit } from "./dom.js";
import { api, isFree, isOver, nameOf, ownSeats, refreshRoom, room, wordMark } from "./room.js";

/** @import { Mark } from "./room.js" */
/** @import { Session } from "./session.js" */

const dialog = one("#room", HTMLDialogElement);
const link = one("#link input", HTMLInputElement);
const notices = one("#notices", HTMLFormElement);
const deadline = one("[name=deadline]", HTMLSelectElement, dialog);
const eyes = one("#eyes", HTMLSelectElement);
const origin = one(".table", HTMLElement).dataset.origin || location.origin;
/** Each is asked for once, since the server makes a new key every time. */
const keys = new Map();

/**
 * @param {string} words
 * @param {string} ending
 */
function showLink(words, ending) {
  one("#link p", HTMLElement).textContent = words;
  link.value = `${origin}/tables/${room.id}${ending}`;
  const local = /^(localhost|127\.|\[::1)/.test(new URL(origin).host);
  one("#local-link", HTMLElement).hidden = !(local && room.listing.online);
  one("[data-do=copy]", HTMLElement).textContent = "Copy";
  one("#link", HTMLElement).hidden = false;
  link.select();
  one("#link", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {string} path */
async function keyFrom(path) {
  if (!keys.has(path)) keys.set(path, (await request("POST", `${api}/${path}`)).key);
  return `#key=${keys.get(path)}`;
}

async function showInvitation() {
  const words = "Send this to your friends. With it each takes one of the free seats.";
  showLink(words, await keyFrom("invitation"));
}

/** @param {number | null} seat */
async function showOwnLink(seat) {
  const words = "Keep this, and show it to nobody. It opens your seat on any device.";
  showLink(words, await keyFrom(`seats/${seat}/link`));
}

/** @param {number | null} seat the one on the screen */
export function showRoom(seat) {
  const { online, seats, closed, winners, rematch } = room.listing;
  const [over, seated] = [isOver(), online && room.own.length > 0];
  const free = !over && seats.some((_, each) => isFree(each));
  /** @type {Record<string, boolean>} */
  const shown = {
    online,
    over,
    seated,
    joining: free && room.invited && !seated,
    inviting: free && room.host,
    playing: seated && !over,
    hosting: online && room.host && !over,
    closing: room.host && !over,
    placing: room.secrets || room.host,
    secrets: room.secrets,
    seen: !over && seat !== null,
    keeping: over || room.host || seat !== null,
    rematch: over && (room.host || (seated && (winners.length > 0 || !closed))),
  };
  for (const part of all("[data-for]", HTMLElement)) part.hidden = !shown[part.dataset.for ?? ""];
  all("[data-seat]", HTMLElement, dialog).forEach((row, each) => {
    const human = isFree(each) ? "free" : ownSeats().includes(each) ? "you" : "seated";
    const words = seats[each] === "human" ? human : `${seats[each]} bot`;
    one("small", HTMLElement, row).textContent = words;
    one("button", HTMLElement, row).hidden = !(shown.joining && isFree(each));
    one("select", HTMLElement, row).hidden = !shown.hosting;
  });
  one("#seen", HTMLAnchorElement).href = `${api}/record?seat=${seat}`;
  const next = one("#to-rematch", HTMLAnchorElement);
  next.hidden = !rematch;
  next.href = `/tables/${rematch}`;
  eyes.value = String(seat ?? "");
}

/** @param {number | null} seat */
async function fillForms(seat) {
  deadline.value = String(room.listing.deadline ?? "");
  const address = room.own.find((own) => own.seat === seat)?.address;
  for (const field of all("select", HTMLSelectElement, notices)) {
    field.value = address?.service ?? field.value;
  }
  for (const field of all("input", HTMLInputElement, notices)) field.value = address?.address ?? "";
  if (!room.listing.online || room.own.length === 0) return;
  /** @type {Mark[]} */
  const marks = await request("GET", `${api}/rollback`);
  const options = marks.map((mark) => new Option(`${mark.at}. ${wordMark(mark)}`, `${mark.at}`));
  if (marks.length === 0) options.push(new Option("Nobody has moved yet", ""));
  one("#propose select", HTMLSelectElement).replaceChildren(...options);
}

/**
 * @param {number} seat
 * @param {string} player
 */
async function handOver(seat, player) {
  const name = nameOf(seat);
  const warning = `${name}'s present links will stop working, and the log will say so. Go on?`;
  if (!isFree(seat) && room.listing.seats[seat] === "human" && !confirm(warning)) return;
  const { key } = await request("POST", `${api}/seats/${seat}/player`, { player });
  // The page is about to load again, so the host's own seat stays his.
  if (key && ownSeats().includes(seat)) await request("POST", `${api}/device`, { key });
  keys.delete(`seats/${seat}/link`);
  if (key) showLink(`Send this to ${name} alone. It is that seat's secret link.`, `#key=${key}`);
}

/** @param {Session} session */
export function wireRoom(session) {
  /** @param {() => Promise<unknown>} action */
  const attempt = (action) =>
    reporting(dialog, async () => {
      await action();
      await refreshRoom();
      showRoom(session.seat);
    });

  const open = () => {
    showRoom(session.seat);
    dialog.showModal();
    return reporting(dialog, () => fillForms(session.seat));
  };

  /** @type {Record<string, (seat: number) => Promise<unknown>>} */
  const actions = {
    async take(seat) {
      await request("POST", `${api}/device`, await request("POST", `${api}/seats/${seat}/take`));
      sessionStorage.setItem("seated", room.id);
    },
    invitation: showInvitation,
    "own-link": () => showOwnLink(session.seat),
    "watch-link": async () => showLink("Anybody can watch with this. It shows no secrets.", ""),
    "moment-link": async () =>
      showLink("This opens the replay at the moment on your screen.", `?at=${session.frame?.at}`),
    async copy() {
      link.select();
      // The clipboard's own interface exists only under HTTPS.
      if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
      else document.execCommand("copy");
      one("[data-do=copy]", HTMLElement).textContent = "Copied";
    },
    async rematch() {
      if (!dialog.open) dialog.showModal();
      location.assign(`/tables/${(await request("POST", `${api}/rematch`)).id}`);
    },
    async close() {
      const warning = "End this game for good? Nobody wins, and all its secrets can be seen.";
      if (confirm(warning)) await request("POST", `${api}/close`);
    },
  };

  document.addEventListener("click", (event) => {
    const action = actions[dataOf(event, "do") ?? ""];
    if (action && event.detail < 2) attempt(() => action(Number(dataOf(event, "seat"))));
    if (dataOf(event, "close") !== null && event.target instanceof Element) {
      event.target.closest("dialog")?.close();
    }
  });
  all(".seats select", HTMLSelectElement, dialog).forEach((select, seat) => {
    select.addEventListener("change", () => {
      const player = select.value;
      select.value = "";
      attempt(() => handOver(seat, player));
    });
  });
  deadline.addEventListener("change", () => {
    const seconds = Number(deadline.value) || null;
    attempt(() => request("POST", `${api}/deadline`, { seconds }));
  });
  eyes.addEventListener("change", () => session.seeAs(eyes.value ? Number(eyes.value) : null));
  onSubmit(notices, ({ service, address }) =>
    attempt(async () => {
      const to = address?.trim() ? { service, address } : null;
      await request("POST", `${api}/notices`, { seat: session.seat, to });
      const saved = "Saved. A trial notice is on its way. Empty the address to stop them.";
      one("output", HTMLElement, notices).textContent = to ? saved : "No notices will be sent.";
    }),
  );
  onSubmit(one("#propose", HTMLFormElement), ({ at }) =>
    attempt(async () => {
      await request("POST", `${api}/rollback`, { seat: session.seat, at: Number(at) });
      dialog.close();
    }),
  );
  onClick("#show-room", open);

  showRoom(session.seat);
  const justSeated = sessionStorage.getItem("seated") === room.id;
  sessionStorage.removeItem("seated");
  const inviting = !one("[data-for=inviting]", HTMLElement).hidden;
  if (justSeated || !one("[data-for=joining]", HTMLElement).hidden) open();
  if (dialog.open && inviting) reporting(dialog, showInvitation);
  else if (justSeated) reporting(dialog, () => showOwnLink(session.seat));
}

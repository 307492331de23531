/** What lies over the map, a market or a shop: looking under it, and sifting the wares. */

import { all, dataOf, one } from "./dom.js";

const wares = one(".wares", HTMLElement);
const peek = one("#peek", HTMLElement);
let kind = "";

/** @param {boolean} peeking */
function showMap(peeking) {
  peek.ariaPressed = String(peeking);
  peek.textContent = peeking ? "Hide the map" : "See the map";
}

export function showDesk() {
  if (!document.querySelector(".desk h2, .desk .ware")) {
    kind = "";
    showMap(false);
  }
  for (const button of all("[data-sieve]", HTMLElement, wares)) {
    button.ariaPressed = String(button.dataset.sieve === kind);
  }
  for (const ware of all(".ware", HTMLElement, wares)) {
    ware.hidden = Boolean(kind) && !ware.dataset.kinds?.split(" ").includes(kind);
  }
}

wares.addEventListener("click", (event) => {
  kind = dataOf(event, "sieve") ?? kind;
  showDesk();
});
peek.addEventListener("click", () => showMap(peek.ariaPressed !== "true"));
showMap(false);

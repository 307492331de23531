/** The steppers and sliders of a question. They add up; the server judges. */

import { all, dataOf, one } from "./dom.js";

/** @typedef {string | number | Record<string, number>} Answer */

/** @param {HTMLFormElement} form */
const inputsOf = (form) => all("input", HTMLInputElement, form);

/**
 * @param {HTMLFormElement} form
 * @returns {[number, string] | undefined} the value and label that a slider points at
 */
function slidTo(form) {
  return JSON.parse(form.dataset.numbers ?? "[]")[Number(inputsOf(form)[0]?.value)];
}

/**
 * @param {HTMLFormElement} form
 * @returns {Answer}
 */
function answerOf(form) {
  const amounts = inputsOf(form).map((input) => [input.name, Number(input.value)]);
  return slidTo(form)?.[0] ?? Object.fromEntries(amounts);
}

/**
 * When the total is capped, one more of this is one less of something else.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} raised
 */
function keepTotal(form, raised) {
  const inputs = inputsOf(form);
  const total = inputs.reduce((sum, input) => sum + Number(input.value), 0);
  if (total > Number(form.dataset.most)) {
    (inputs.find((input) => input !== raised && Number(input.value)) ?? raised).stepDown();
  }
}

/**
 * @param {HTMLElement} prompt
 * @param {(answer: Answer) => void} submit
 * @param {(answer: Answer) => Promise<string>} preview
 * @returns {() => void} what to call when the prompt has been redrawn
 */
export function wireForms(prompt, submit, preview) {
  let previews = 0;

  /** @param {boolean} touched */
  async function update(touched) {
    const form = prompt.querySelector("form");
    if (!form) return;
    const inputs = inputsOf(form);
    const cost = inputs.reduce((sum, i) => sum + Number(i.value) * Number(i.dataset.price), 0);
    const output = form.querySelector("output");
    if (output) output.value = slidTo(form)?.[1] ?? String(cost);
    if (form.dataset.numbers || !(touched || inputs.some((input) => Number(input.value)))) return;
    const number = ++previews;
    const text = await preview(answerOf(form));
    if (number === previews) one(".preview", HTMLElement, form).textContent = text;
  }

  prompt.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const step = dataOf(event, "step");
    const fill = dataOf(event, "fill");
    if (!button?.form || !(step || fill)) return;
    if (step) {
      const input = one("input", HTMLInputElement, button.parentElement ?? prompt);
      input.stepUp(Number(step));
      keepTotal(button.form, input);
    } else {
      for (const input of inputsOf(button.form)) input.value = fill === "max" ? input.max : "0";
    }
    update(true);
  });
  prompt.addEventListener("input", () => update(true));
  prompt.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) submit(answerOf(event.target));
  });
  return () => update(false);
}

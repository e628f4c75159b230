// A touch screen shows its keyboard only for an input element, so one stands in for the game's text field.

import { element } from "./view.js";

const input = /** @type {HTMLInputElement} */ (element("typing"));
let isTouched = false;
let hasNews = false;

/** @param {() => void} onTyped */
export function listenForTyping(onTyped) {
  const canvas = element("game");
  canvas.addEventListener("pointerdown", (event) => (isTouched = event.pointerType !== "mouse"), true);
  // The game would pause, as if its window had lost the focus.
  addEventListener("blur", (event) => event.relatedTarget === input && event.stopPropagation(), true);
  input.oninput = () => {
    hasNews = true;
    onTyped();
  };
  input.onkeydown = ({ key, isComposing }) => {
    if (isComposing || !["Enter", "Escape"].includes(key)) return;
    for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
  };
}

/**
 * Call it in each frame in which a field has the focus. Returns the field's new text, if it has been typed on.
 * @param {string} text
 */
export function offerKeyboard(text) {
  if (hasNews) {
    hasNews = false;
    return input.value;
  }
  if (input.value !== text) input.value = text;
  if (isTouched && input.hidden) {
    input.hidden = false;
    // Where that needs a gesture, as on iOS, the keyboard comes at a tap on the element.
    input.focus();
    input.select();
  }
  return undefined;
}

export function hideKeyboard() {
  if (input.hidden) return;
  element("game").focus();
  input.hidden = true;
  hasNews = false;
}

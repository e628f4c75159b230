// The canvas, files, the clipboard and the tab's end. The other side is src/platform/browser/page.rs.

import { listenForTyping } from "./keyboard.js";
import { element } from "./view.js";

export { mayPlaySound } from "./sound.js";

/** A larger file would not fit beside what the game makes of it. */
const MAX_FILE_MIB = 256;

/** @typedef {"file" | "picked" | "companion" | "unreadable" | "text" | "typed" | "closing"} EventKind */

/** @type {(kind: EventKind, text: string, bytes?: Uint8Array) => void} */
let send = () => {};
let adapter = "";
let hasUnsavedWork = false;
let wantsPointerLock = false;

export function canvas() {
  return element("game");
}

/** Resolves to whether the browser has a graphics adapter for the page. */
export async function findAdapter() {
  const info = (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" }))?.info;
  adapter = [info?.vendor, info?.architecture, info?.device].filter(Boolean).join(" ");
  return info !== undefined;
}

/**
 * When it emulates a phone, Chromium gives the canvas's size in CSS pixels, and every touch would land beside its place.
 * Without this property winit works the size out for itself, as it does in Safari.
 */
export async function checkPixelSize() {
  /** @type {ResizeObserverEntry} */
  const { devicePixelContentBoxSize: sizes, contentRect } = await new Promise((resolve) => {
    new ResizeObserver(([entry], observer) => {
      observer.disconnect();
      resolve(entry);
    }).observe(canvas());
  });
  if (sizes && Math.abs(sizes[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

export function adapterName() {
  return adapter || "the browser's adapter";
}

export function browserName() {
  return navigator.userAgent;
}

export function address() {
  return location.href.split("#")[0];
}

/** @param {string} fragment */
export function setFragment(fragment) {
  history.replaceState(null, "", fragment ? `${address()}#${fragment}` : address());
}

/** @param {string} fragment */
export function openTab(fragment) {
  open(`${address()}#${fragment}`, "_blank", "noopener");
}

/** @param {typeof send} receive */
export function listen(receive) {
  send = receive;
  listenForFiles();
  listenForKeys();
  listenForTyping(() => send("typed", ""));
  managePointerLock();
  // Between the two listeners the game gets a turn, in which it tries to save and says how that went.
  addEventListener("beforeunload", () => send("closing", ""));
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });
}

/** Hands the game a link that has a code after its `#`. The code then leaves the address, so a reload goes on with
 * the player's own work.
 * @param {string} link */
export function openLink(link) {
  send("text", link);
  history.replaceState(null, "", address());
}

/** @param {boolean} value */
export function setHasUnsavedWork(value) {
  hasUnsavedWork = value;
}

function listenForFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) takeTransfer(event.dataTransfer);
    canvas().focus();
  });
  addEventListener("paste", (event) => {
    if (event.clipboardData && event.target !== element("typing")) takeTransfer(event.clipboardData);
  });
}

/** @param {DataTransfer} transfer */
function takeTransfer(transfer) {
  if (transfer.files.length > 0) takeFiles("file", [...transfer.files]);
  else send("text", transfer.getData("text/plain"));
}

/**
 * The game opens one file, and can read the others, as a stage reads its picture.
 * @param {EventKind} kind
 * @param {File[]} files
 */
async function takeFiles(kind, files) {
  const main = files.find((file) => !file.type.startsWith("image/")) ?? files[0];
  for (const file of main ? [...files.filter((other) => other !== main), main] : []) {
    try {
      if (file.size > MAX_FILE_MIB << 20) throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
      send(file === main ? kind : "companion", file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (cause) {
      send("unreadable", file.name, new TextEncoder().encode(/** @type {Error} */ (cause).message));
    }
  }
}

/** @param {string} accepted Extensions, as an input element takes them. */
export function pickFile(accepted) {
  const picker = /** @type {HTMLInputElement} */ (element("picker"));
  // A phone greys out every file whose extension it does not know, and a stage needs its picture too.
  picker.accept = accepted.includes(".png") ? accepted : "";
  picker.value = "";
  picker.onchange = () => takeFiles("picked", [...(picker.files ?? [])]);
  picker.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
export function copyText(text) {
  // Where the browser refuses, the player can still copy it from the prompt.
  navigator.clipboard.writeText(text).catch(() => prompt(document.title, text));
}

export function readClipboard() {
  return navigator.clipboard.readText();
}

/** winit would keep every key from the browser: even the paste key, which alone may read the clipboard unasked. */
function listenForKeys() {
  /** @param {KeyboardEvent} event */
  const leaveToTheBrowser = (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isPaste = (isCommand && event.code === "KeyV") || (event.shiftKey && event.code === "Insert");
    if (isPaste || (isCommand && ["KeyL", "KeyR"].includes(event.code))) event.stopPropagation();
  };
  addEventListener("keydown", leaveToTheBrowser, true);
  canvas().addEventListener("pointerdown", () => canvas().focus(), true);
}

/** @param {boolean} isWanted */
export function keepPointerLocked(isWanted) {
  wantsPointerLock = isWanted;
}

function managePointerLock() {
  const isMissing = () => wantsPointerLock && !document.pointerLockElement;
  canvas().addEventListener("pointerdown", () => isMissing() && canvas().requestPointerLock?.());
  // The browser keeps the Esc that frees the pointer to itself. A game also pauses when it loses the focus.
  document.addEventListener("pointerlockchange", () => {
    if (!isMissing()) return;
    canvas().blur();
    canvas().focus();
  });
}

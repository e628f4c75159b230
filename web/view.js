// Shows one of the sections of index.html, or the game.

let hasFailed = false;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {"loading" | "unsupported" | "doctor" | "failure" | "game"} name */
export function show(name) {
  if (!hasFailed && document.body.dataset.shows !== name) document.body.dataset.shows = name;
}

export function showGame() {
  show("game");
}

/** @param {number} fraction */
export function showProgress(fraction) {
  /** @type {HTMLProgressElement} */ (element("progress")).value = fraction;
}

/** The download is over, and what follows has no known length. */
export function showPreparing() {
  element("progress").removeAttribute("value");
  element("loading").classList.add("preparing");
}

/** @param {string} what */
export function showChecking(what) {
  element("checking").textContent = what;
}

/** @param {string} report */
export function showReport(report) {
  element("report").textContent = report;
  element("doctor").classList.add("done");
  element("copy").onclick = async () => {
    getSelection()?.selectAllChildren(element("report"));
    await navigator.clipboard.writeText(report);
    element("doctor").classList.add("copied");
  };
}

/**
 * The first failure stays, since later ones only follow from it.
 * @param {string} cause
 */
export function showFailure(cause) {
  if (hasFailed) return;
  element("cause").textContent = cause.charAt(0).toUpperCase() + cause.slice(1);
  show("failure");
  hasFailed = true;
  document.exitPointerLock?.();
  console.error(cause);
}

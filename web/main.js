// Loads the game, and starts what the text after the address's `#` asks for.

import { fetchModule } from "./loader.js";
import init, * as game from "./sand_bingo.js";
import { clearCache } from "./storage.js";
import { checkPixelSize, findAdapter, openLink, setHasUnsavedWork } from "./system.js";
import { element, show, showFailure, showPreparing, showReport } from "./view.js";

async function isSupported() {
  const hasPromiseIntegration = "Suspending" in WebAssembly;
  if (!isSecureContext) element("unsupported").dataset.lacks = "https";
  else if (!navigator.gpu || !hasPromiseIntegration) element("unsupported").dataset.lacks = "feature";
  else if (!(await findAdapter())) element("unsupported").dataset.lacks = "adapter";
  else return true;
  return false;
}

function fragment() {
  return location.hash.slice(1);
}

/** Whether the fragment names something to start, and is not a code for the running game to open. */
function isCommand() {
  return fragment() === "doctor" || game.isGame(fragment());
}

async function main() {
  if (!(await isSupported())) return show("unsupported");
  await init({ module_or_path: fetchModule() });
  showPreparing();
  if (fragment() === "doctor") {
    addEventListener("hashchange", () => location.reload());
    show("doctor");
    return showReport(await game.doctor());
  }
  await checkPixelSize();
  const played = game.play(fragment());
  if (fragment() && !isCommand()) openLink(location.href);
  addEventListener("hashchange", () => {
    // Only the menus open a room.
    if (isCommand() || fragment().startsWith("room=")) location.reload();
    else if (fragment()) openLink(location.href);
  });
  await played;
  setHasUnsavedWork(false);
  location.reload();
}

/** @param {unknown} cause */
function fail(cause) {
  showFailure(cause instanceof Error ? cause.message : String(cause));
}

if (navigator.languages.find((tag) => /^(en|ko)\b/.test(tag))?.startsWith("ko")) document.documentElement.lang = "ko";
element("again").onclick = () => {
  setHasUnsavedWork(false);
  clearCache().finally(() => location.reload());
};
// A thread that has crashed shows only as a rejected promise.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError) fail(event.reason);
});
main().catch(fail);

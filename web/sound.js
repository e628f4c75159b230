// Sound plays from the first gesture on, and only while the tab is shown.

let hasHadGesture = false;
/** @type {Set<AudioContext>} */
const contexts = new Set();

export function mayPlaySound() {
  return hasHadGesture && !document.hidden;
}

function follow() {
  for (const context of contexts) {
    if (context.state === "closed") contexts.delete(context);
    else if (document.hidden) context.suspend();
    else context.resume();
  }
}

/** Some browsers start a context only inside a gesture's event. */
function onGesture() {
  hasHadGesture = navigator.userActivation?.hasBeenActive ?? true;
  follow();
}

// The sound library keeps its context to itself. The game's bindings take the class as they load, so this comes first.
window.AudioContext = class extends AudioContext {
  /** @param {AudioContextOptions} [options] */
  constructor(options) {
    super(options);
    contexts.add(this);
  }
};
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, onGesture, true);
document.addEventListener("visibilitychange", follow);

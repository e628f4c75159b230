// What the game's threads wait on. The other side is src/platform/browser/thread.rs.

/** A longer timeout would fire at once. */
const MAX_TIMEOUT = 2 ** 31 - 1;

/** @type {Map<number, Set<() => void>>} */
const waiting = new Map();

/**
 * Resolves at `notifyAt(address)`, or after so long.
 * @param {number} address
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function waitAt(address, milliseconds) {
  return new Promise((resolve) => {
    const waiters = waiting.get(address) ?? new Set();
    const wake = () => {
      clearTimeout(timer);
      waiters.delete(wake);
      if (waiters.size === 0) waiting.delete(address);
      resolve();
    };
    const timer = milliseconds < MAX_TIMEOUT ? setTimeout(wake, Math.ceil(milliseconds)) : undefined;
    waiting.set(address, waiters.add(wake));
  });
}

/** @param {number} address */
export function notifyAt(address) {
  for (const wake of waiting.get(address) ?? []) wake();
}

// Unlike a timer, a message is neither put off by 4 ms nor slowed in a hidden tab.
const turns = new MessageChannel();
/** @type {(() => void)[]} */
const queue = [];
turns.port1.onmessage = () => queue.shift()?.();

/**
 * Resolves once the browser has had the chance to handle input and to draw.
 * @returns {Promise<void>}
 */
export function nextTurn() {
  return new Promise((resolve) => {
    queue.push(resolve);
    turns.port2.postMessage(null);
  });
}

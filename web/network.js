// The connection to a relay, and random numbers. The other side is src/platform/browser/websocket.rs.

/** With this many messages unread, the connection is given up. */
const MAX_WAITING_MESSAGES = 8192;

/** @param {number} count */
export function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(count));
}

/** A WebSocket that is polled. */
export class Socket {
  /** Why it has ended, once it has. @type {string | undefined} */
  failure;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #unsent = [];
  /** @type {Uint8Array[]} */
  #unread = [];

  /** @param {string} url */
  constructor(url) {
    try {
      this.#socket = new WebSocket(url);
    } catch {
      this.failure = "a page on HTTPS can reach only wss://";
      return;
    }
    const socket = this.#socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      for (const message of this.#unsent.splice(0)) socket.send(message);
    };
    socket.onmessage = ({ data }) => {
      if (this.#unread.length >= MAX_WAITING_MESSAGES) socket.close();
      else if (data instanceof ArrayBuffer) this.#unread.push(new Uint8Array(data));
    };
    // A browser does not tell a page why.
    socket.onclose = () => {
      this.failure = "the connection failed";
    };
  }

  /** @param {Uint8Array} message A view of the game's memory, so it is copied. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message.slice());
    else this.#unsent.push(message.slice());
  }

  receive() {
    return this.#unread.shift();
  }

  close() {
    this.#socket?.close();
  }
}

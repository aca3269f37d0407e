// A page's dealings with what is outside it: dialogs, sounds, other windows and other pages.
// The browser's flags and the sandbox stop connections. This only answers the page at once, and keeps a record.

/* global hook, record, setTimer, announce */
/* exported takeDestination, isLeaving */

/** @type {string | undefined} */
let destination;

/** @returns {boolean} */
function isLeaving() {
  return destination !== undefined;
}

/** @returns {string | undefined} Where the page has asked to go. It stays where it is until the harness acts. */
function takeDestination() {
  const address = destination;
  destination = undefined;
  return address;
}

/** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
  if (event.destination.sameDocument || event.destination.url.startsWith("javascript:")) return;
  event.preventDefault();
  if (event.downloadRequest === null) destination ??= event.destination.url;
});
for (const name of ["back", "forward", "go"]) {
  hook(History.prototype, name, () => (steps) => {
    if (name === "go" && !steps) destination ??= location.href;
  });
}
for (const name of ["close", "print", "stop"]) hook(window, name, () => () => {});
hook(window, "open", () => (address) => {
  record({ kind: "refused", address: String(address ?? "about:blank").slice(0, 500) });
  return null;
});

hook(window, "alert", () => (message) => record({ kind: "dialog", message: String(message ?? "") }));
hook(window, "confirm", () => (message) => {
  record({ kind: "dialog", message: String(message ?? "") });
  return true;
});
hook(window, "prompt", () => (message, suggestion) => {
  record({ kind: "dialog", message: String(message ?? "") });
  // A page may ask again until it is given something.
  return String(suggestion ?? "") || "10";
});

hook(window, "WebSocket", () => /** @type {any} */ (class extends EventTarget {
  readyState = 3;
  /** @param {unknown} address */
  constructor(address) {
    super();
    record({ kind: "refused", address: String(address).slice(0, 500) });
    for (const type of ["error", "close"]) {
      this.addEventListener(type, (event) => /** @type {any} */ (this)[`on${type}`]?.(event));
    }
    setTimer(() => announce(this, ["error", "close"]), 0, false);
  }
  send() {}
  close() {}
}));
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);

hook(HTMLMediaElement.prototype, "play", () => async () => record({ kind: "sound" }));
for (const owner of [AudioScheduledSourceNode.prototype, AudioBufferSourceNode.prototype]) {
  hook(owner, "start", () => () => record({ kind: "sound" }));
}
hook(AudioScheduledSourceNode.prototype, "stop", () => () => {});
for (const name of ["resume", "suspend"]) hook(AudioContext.prototype, name, () => async () => {});

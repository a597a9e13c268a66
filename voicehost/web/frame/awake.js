// Keeps the screen on while the board is in view. Browsers allow it only on the host's own computer, or over HTTPS.

export function keepAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  request();
  document.addEventListener("visibilitychange", request); // a hidden page loses its lock
}

// What the Rust side calls. Its declarations are in ../../src/page.rs.

import { canvas, chooser, notice } from "./elements.js";

/** How long a browser is given to start a download, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

let shownLevel: string | undefined;

export function milliseconds(): number {
  return performance.now();
}

export function pixelRatio(): number {
  return canvas.width / canvas.clientWidth;
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  downloadBlob(name, new Blob([bytes], { type: "application/octet-stream" }));
}

export function downloadFrame(name: string): void {
  // By then the frame is complete, and the browser has not yet cleared it.
  queueMicrotask(() => {
    canvas.toBlob((picture) => {
      if (picture) downloadBlob(name, picture);
    });
  });
}

function downloadBlob(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, DOWNLOAD_TIME);
}

export function chooseFile(): void {
  // Otherwise the same file, chosen again, would be no change.
  chooser.value = "";
  chooser.click();
}

export function showLevel(title: string, exhibit: string | undefined): void {
  const level = JSON.stringify([title, exhibit]);
  if (level === shownLevel) return;
  shownLevel = level;
  document.title = `${title} · kerf2d sandbox`;
  const address = new URL(location.href);
  address.hash = exhibit ?? "";
  history.replaceState(null, "", address);
}

export function announce(message: string): void {
  if (message && notice.textContent !== message) notice.textContent = message;
}

// Opens what the address names, and files that are chosen or dropped.

import { chooser } from "./elements.js";
import type { App } from "./sandbox.js";

/** A phone may end a page that takes much more memory, and the world would be lost. */
const MAX_FILE_MIB = 64;

export function linkedScene(): string {
  return location.hash.slice(1);
}

export function listenForLevels(app: App, signal: AbortSignal): void {
  const openAddress = (): void => {
    if (linkedScene()) app.openScene(linkedScene());
  };

  const openFile = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (file.size > MAX_FILE_MIB * 2 ** 20) {
      app.tell(`${file.name}: the file is over the limit of ${String(MAX_FILE_MIB)} MiB`);
      return;
    }
    const contents = await file.arrayBuffer().catch((error: unknown) => String(error));
    if (typeof contents === "string") app.tell(`${file.name}: cannot be read: ${contents}`);
    else app.openFile(file.name, new Uint8Array(contents));
  };

  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    void openFile(event.dataTransfer?.files[0]);
  };

  // miniquad's own handler has no limit on size, and breaks names that are not ASCII.
  window.ondrop = null;
  addEventListener("drop", onDrop, { signal });
  chooser.addEventListener("change", () => void openFile(chooser.files?.[0]), { signal });
  addEventListener("hashchange", openAddress, { signal });
  openAddress();
}

// The elements of index.html.

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const canvas = element("glcanvas", HTMLCanvasElement);
export const cover = element("cover", HTMLElement);
export const message = element("message", HTMLParagraphElement);
export const progress = element("progress", HTMLProgressElement);
export const rescue = element("rescue", HTMLButtonElement);
export const notice = element("notice", HTMLParagraphElement);
export const chooser = element("chooser", HTMLInputElement);

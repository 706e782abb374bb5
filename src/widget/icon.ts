import { html } from 'lit';

/** Draws an outline on a 24 by 24 grid, in the colour of the text. */
export function icon(path: string) {
  return html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}

export const SPINNER = 'M12 3a9 9 0 1 0 9 9';

import { unsafeCSS } from 'lit';

/** Lit's tag without `${}`, whose checks and messages would weigh on the first chunk. */
export const css = ([sheet]: TemplateStringsArray) => unsafeCSS(sheet);

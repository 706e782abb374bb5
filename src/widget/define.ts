/** A page may hold two copies of this code, one bundled and one from widget.js. The first stands. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

/** Room for a focus ring. */
const MARGIN_PX = 8;

/** Brings an element into sight, from its top if it is tall. `scrollIntoView` would move the page too. */
export function reveal(element?: Element | null): void {
  for (let box = element?.parentElement; element && box; box = box.parentElement) {
    const { top, bottom } = element.getBoundingClientRect();
    const edges = box.getBoundingClientRect();
    const hiddenBelow = Math.max(0, bottom + MARGIN_PX - edges.bottom);
    box.scrollTop += Math.min(hiddenBelow, top - MARGIN_PX - edges.top);
  }
}

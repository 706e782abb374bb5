/** The element that has the focus, however many shadow roots it is in. */
export function focusedElement(root: DocumentOrShadowRoot = document): HTMLElement | null {
  const focused = root.activeElement as HTMLElement | null;
  return (focused?.shadowRoot && focusedElement(focused.shadowRoot)) ?? focused;
}

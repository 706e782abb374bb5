/** As in element.styles.ts. */
const DEFAULT_LAYER = 2147483000;

/** The z-index that the page has given the widget, if it has. */
export function ownLayer(widget: Element): number | undefined {
  const token = getComputedStyle(widget).getPropertyValue('--appilot-z-index');
  return token ? Number(token) : undefined;
}

/** Whether the page means this element to be drawn above the widget, as a consent banner is. */
export function outranks(element: Element, widget: Element): boolean {
  if (element === widget) return false;
  return Number(getComputedStyle(element).zIndex) > (ownLayer(widget) ?? DEFAULT_LAYER);
}

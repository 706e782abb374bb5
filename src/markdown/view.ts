/** What should be on screen: text, or an element. */
export type View = string | ElementView;

/** An undefined value means that the attribute is absent. */
export type Attributes = Record<string, string | undefined>;

export interface ElementView {
  tag: string;
  children: View[];
  attributes: Attributes;
}

export function element(
  tag: string,
  children: View[] = [],
  attributes: Attributes = {},
): ElementView {
  return { tag, children, attributes };
}

export function textOf(view: View): string {
  return typeof view === 'string' ? view : view.children.map(textOf).join('');
}

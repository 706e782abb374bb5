/** Fills a string's `{places}`. A value is never searched for places of its own. */
export function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{(\w+)\}/g, (place, name: string) => values[name] ?? place);
}

/** The nearest `lang`, through shadow roots, as Intl takes it. Else the browser's language applies. */
export function languageOf(element: Element): string | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  const tag = element.closest('[lang]')?.getAttribute('lang');
  if (!tag) return host instanceof Element ? languageOf(host) : undefined;
  try {
    // Templates often write the locale's name, such as pt_BR.
    return Intl.getCanonicalLocales(tag.trim().replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

// A chunk of its own, so that an English page pays nothing for the others' addresses.
import { onDemand } from '../features/on-demand.js';
import type { WidgetStrings } from '../strings.js';

const CHUNKS = {
  ar: onDemand(() => import('./ar.js')),
  de: onDemand(() => import('./de.js')),
  es: onDemand(() => import('./es.js')),
  fr: onDemand(() => import('./fr.js')),
  ja: onDemand(() => import('./ja.js')),
  pt: onDemand(() => import('./pt.js')),
  zh: onDemand(() => import('./zh.js')),
};

export default async function load(code: keyof typeof CHUNKS): Promise<WidgetStrings> {
  return (await CHUNKS[code]()).default;
}

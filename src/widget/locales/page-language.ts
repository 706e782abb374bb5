import { onDemand } from '../features/on-demand.js';
import type { WidgetStrings } from '../strings.js';

/** All that a closed widget says. Together they weigh less than a request for one of them would. */
export const OPEN_CHAT = {
  ar: 'فتح الدردشة',
  de: 'Chat öffnen',
  es: 'Abrir chat',
  pt: 'Abrir chat',
  fr: 'Ouvrir le chat',
  ja: 'チャットを開く',
  zh: '打开聊天',
};

export type Translated = keyof typeof OPEN_CHAT;

/** The nearest `lang` that is not empty, through shadow roots. The observer hears of a change. */
export function nearestLang(element?: Element, observer?: MutationObserver): string {
  if (!element) return '';
  const root = element.getRootNode() as ShadowRoot;
  observer?.observe(root, { subtree: true, attributeFilter: ['lang'] });
  return (
    element.closest<HTMLElement>('[lang]:not([lang=""])')?.lang ?? nearestLang(root.host, observer)
  );
}

/** The translation for a tag as people write it, such as `de-AT`, `pt_BR` or `ZH-Hans`. */
export function translationFor(tag: string): Translated | undefined {
  const codes = Object.keys(OPEN_CHAT) as Translated[];
  return codes.find((code) => RegExp(`^ *${code}(?![a-z])`, 'i').test(tag));
}

const loadTranslations = onDemand(() => import('./translations.js'));

export const loadTranslation = (code: Translated): Promise<WidgetStrings> =>
  loadTranslations().then((module) => module.default(code));

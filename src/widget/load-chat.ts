import { onDemand } from './features/on-demand.js';

/** The panel and the session, which are one chunk. */
export const loadChat = onDemand(() => import('./chat-controller.js'));

/** What deals with the page's dialogs, shortcuts and transforms. The launcher may need it too. */
export const loadGuest = onDemand(() => import('./guest/guest.js'));

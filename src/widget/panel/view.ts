import type { Chat, ChatSnapshot } from '../session/chat.js';
import type { WidgetStrings } from '../strings.js';

/** All that a visitor can ask for. Whatever answers these can stand behind the panel. */
export type PanelRequests = Pick<
  Chat,
  'connect' | 'send' | 'setDraft' | 'stop' | 'retry' | 'answer' | 'decide' | 'startNewConversation'
>;

/** What each view is given. */
export interface ViewContext {
  readonly snapshot: ChatSnapshot;
  readonly text: WidgetStrings;
  /** Makes a request. The panel shows its failure. */
  readonly request: (make: (requests: PanelRequests) => unknown) => void;
}

/** The second half of a double click would land on whatever took the place of the first's target. */
export function onSingleClick(act: (event: MouseEvent) => void) {
  return (event: MouseEvent) => {
    if (event.detail < 2) act(event);
  };
}

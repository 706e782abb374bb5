import { html, nothing } from 'lit';
import type { ConversationCall } from '../../client/types.js';
import { icon, SPINNER } from '../icon.js';
import type { WidgetStrings } from '../strings.js';
import { ALERT, BARRED, CHECK, CLOCK, CROSS } from './icons.js';
import { readableName } from './readable-name.js';
import type { ViewContext } from './view.js';

const LOOKS: Record<ConversationCall['status'], [path: string, label: keyof WidgetStrings]> = {
  queued: [CLOCK, 'callQueued'],
  waiting: [CLOCK, 'callWaiting'],
  running: [SPINNER, 'callRunning'],
  success: [CHECK, 'callDone'],
  denied: [BARRED, 'callDenied'],
  error: [CROSS, 'callFailed'],
  cancelled: [BARRED, 'callCancelled'],
  unknown: [ALERT, 'callUnknown'],
};

export const callTitle = ({ title, name }: ConversationCall) => title ?? readableName(name);

export function activityView(call: ConversationCall, view: ViewContext) {
  const { text, features } = view;
  const asks = call.name === 'ask_user';
  // Open questions are on the screen as forms.
  if (asks && call.status === 'waiting') return nothing;
  const answers = asks ? features.need('questions')?.answersView(call, view) : undefined;
  if (answers) return answers;

  const [path, label] = LOOKS[call.status];
  return html`<div part="activity" class="activity small" data-status=${call.status}>
    ${icon(path)}
    <p>
      <bdi>${asks ? text.question : callTitle(call)}</bdi> <span>${text[label]}</span>
      ${call.status === 'unknown' ? html`<br />${text.callUnknownHint}` : nothing}
    </p>
  </div>`;
}

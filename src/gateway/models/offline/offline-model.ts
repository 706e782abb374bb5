import { CONFIRMATION_NOTICE } from '../../tools/confirmation-notice.js';
import type { Model, StepOutput, StepRequest } from '../step.js';

/** Stands in for a language model: it lists what the page can do. */
export class OfflineModel implements Model {
  readonly name = 'offline';
  readonly offline = true;

  step(request: StepRequest): Promise<StepOutput> {
    const lines = request.tools
      .filter(({ name }) => name !== 'ask_user')
      .map(({ description }) => `- ${description.replace(CONFIRMATION_NOTICE, '').trim()}`);
    request.onText(['No language model is connected. This page can:', '', ...lines].join('\n'));
    return Promise.resolve({ calls: [], trace: {} });
  }
}

import type { JsonObject } from '../../protocol/json.js';
import type { CallWait } from '../../protocol/record.js';
import type { ToolDeclaration } from '../models/step.js';

/** Anything that the model can call. The turn loop does not know where it runs. */
export interface Tool {
  declaration: ToolDeclaration;
  title?: string;
  mutates: boolean;
  /** Says what the model must mend, if the arguments do not fit. */
  check(args: JsonObject): string | undefined;
  /** Begins a call whose arguments fit, and says what it now waits for. */
  open(args: JsonObject, callId: string): CallWait;
}

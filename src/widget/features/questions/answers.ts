import { html } from 'lit';
import type { ConversationCall } from '../../../client/types.js';
import {
  optionLabel,
  optionValue,
  type AskUserAnswer,
  type AskUserPrompt,
} from '../../../protocol/prompts.js';
import type { WidgetStrings } from '../../strings.js';

interface Answered {
  question: string;
  answer: AskUserAnswer;
}

/** What the visitor answered to an `ask_user` call, if its result holds that. */
export function answersView(call: ConversationCall, text: WidgetStrings) {
  const answers = answersIn(call.result?.content ?? '');
  const prompts = call.arguments.prompts as unknown as AskUserPrompt[];
  const row = ({ question, answer }: Answered, at: number) =>
    html`<dt class="small" dir="auto">${question}</dt>
      <dd dir="auto">${answerText(answer, prompts[at], text)}</dd>`;
  return answers && html`<dl class="answers">${answers.map(row)}</dl>`;
}

function answersIn(content: string): Answered[] | undefined {
  try {
    return (JSON.parse(content) as { answers?: Answered[] }).answers;
  } catch {
    // The call was refused or cut short, and its result is a sentence.
    return undefined;
  }
}

function answerText(answer: AskUserAnswer, prompt: AskUserPrompt | undefined, text: WidgetStrings) {
  if (answer === null) return text.skipped;
  if (typeof answer === 'boolean') return answer ? text.yes : text.no;
  const labelOf = (value: string | number) =>
    optionLabel(prompt?.options?.find((option) => optionValue(option) === value) ?? `${value}`);
  return [answer].flat().map(labelOf).join(', ') || text.none;
}

import { html, nothing } from 'lit';
import {
  optionLabel,
  optionValue,
  type AskUserAnswer,
  type AskUserOption,
  type AskUserPrompt,
} from '../../../protocol/prompts.js';
import { onSingleClick, type ViewContext } from '../../panel/view.js';

/** The browser checks numbers and dates, in the visitor's own format and language. */
export function questionView(prompt: AskUserPrompt, { text, language, request }: ViewContext) {
  const { id, kind, question, options = [] } = prompt;
  const labelId = `question-${id}`;
  const answer = (value: AskUserAnswer) => request((chat) => chat.answer(id, value));

  /** Not on `submit`, which a sandboxed frame never fires. Enter in a field clicks this button too. */
  function submit(event: MouseEvent): void {
    event.preventDefault();
    const form = (event.currentTarget as HTMLButtonElement).form as HTMLFormElement;
    if (form.reportValidity()) answer(readForm(form, kind));
  }

  const button = (label: string, value: AskUserAnswer, look = '') =>
    html`<button
      type="button"
      class=${look}
      dir="auto"
      lang=${(look === 'option' && language) || nothing}
      @click=${onSingleClick(() => answer(value))}
    >
      ${label}
    </button>`;

  function fields() {
    if (kind === 'confirm') return nothing;
    if (kind === 'multiple') return options.map((option) => checkbox(option, language));
    if (kind === 'single') {
      return options.map((option) => button(optionLabel(option), optionValue(option), 'option'));
    }
    return html`<input
      type=${kind}
      required
      dir=${kind === 'text' ? 'auto' : nothing}
      pattern=${kind === 'text' ? '.*\\S.*' : nothing}
      step=${kind === 'number' ? 'any' : nothing}
      max=${kind === 'date' ? '9999-12-31' : nothing}
      aria-labelledby=${labelId}
    />`;
  }

  function submitButtons() {
    if (kind === 'single') return nothing;
    if (kind === 'confirm') return [button(text.no, false), button(text.yes, true, 'primary')];
    return html`<button class="primary" @click=${submit}>${text.submit}</button>`;
  }

  return html`<form
    part="question"
    class="question"
    tabindex="-1"
    autocomplete="off"
    aria-labelledby=${labelId}
  >
    <p id=${labelId} dir="auto" lang=${language ?? nothing}>${question}</p>
    ${fields()}
    <div class="buttons">${button(text.skip, null, 'quiet')} ${submitButtons()}</div>
  </form>`;
}

function checkbox(option: AskUserOption, language?: string) {
  return html`<label class="option" lang=${language ?? nothing}>
    <input type="checkbox" value=${optionValue(option)} /><bdi>${optionLabel(option)}</bdi>
  </label>`;
}

function readForm(form: HTMLFormElement, kind: AskUserPrompt['kind']): AskUserAnswer {
  const inputs = [...form.querySelectorAll('input')];
  if (kind === 'multiple') return inputs.filter(({ checked }) => checked).map(({ value }) => value);
  const value = inputs[0]?.value.trim() ?? '';
  return kind === 'number' ? Number(value) : value;
}

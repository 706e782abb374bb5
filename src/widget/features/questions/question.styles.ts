import { css } from '../../css.js';

export const questionStyles = css`
  .question {
    display: grid;
    gap: 6px;
    margin: 0;
    padding: 14px 14px 12px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.8);
    box-shadow: 0 1px 3px #0000000d;
  }
  .question > p {
    margin-bottom: 4px;
    font-weight: 600;
    white-space: pre-line;
  }
  .option,
  .question > input {
    min-height: 40px;
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_inner-radius);
  }
  .question > input {
    width: 100%;
    border-color: color-mix(in srgb, var(--_text) 48%, var(--_background));
    background: none;
    outline-offset: -1px;
  }
  .option {
    display: flex;
    align-items: center;
    gap: 10px;
    font-size: 0.934em;
    font-weight: 400;
    text-align: start;
    cursor: pointer;
  }
  .option:hover,
  .option:has(:checked) {
    border-color: var(--_link);
    background: color-mix(in srgb, var(--_accent) 7%, transparent);
  }
  .option input {
    flex: none;
    width: 16px;
    height: 16px;
    accent-color: var(--_link);
  }
  .question > [dir='auto']:invalid {
    direction: inherit;
  }
  .question .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    margin-top: 4px;
  }
  .question .buttons button {
    min-width: 64px;
  }
  .answers {
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--_border);
  }
  .answers dd + dt {
    margin-top: 6px;
  }
`;

import { css } from '../../css.js';

export const feedbackStyles = css`
  .feedback,
  .feedback label {
    display: grid;
    gap: 8px;
  }
  .feedback {
    max-width: 480px;
    margin: 0;
    padding: 12px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.8);
  }
  .feedback label {
    font-size: 0.934em;
    font-weight: 600;
  }
  .feedback textarea {
    width: 100%;
    padding: 8px 10px;
    border: 1px solid color-mix(in srgb, var(--_text) 22%, var(--_background));
    border-radius: var(--_inner-radius);
    outline-offset: -1px;
    background: none;
    font-weight: 400;
    resize: none;
  }
  .feedback :placeholder-shown {
    direction: inherit;
  }
  .feedback ::placeholder {
    white-space: normal;
  }
  .feedback > div {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
  }
  .thanks {
    margin-top: -6px;
  }
  @media (pointer: coarse) {
    .feedback textarea {
      font-size: max(16px, 1em);
    }
  }
`;

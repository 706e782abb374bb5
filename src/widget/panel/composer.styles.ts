import { css } from '../css.js';

/** The field grows with an unseen copy of its text, so no script measures it. */
export const composerStyles = css`
  .composer {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 4px;
    margin: 0 12px 12px;
    padding: 5px;
    border: 1px solid color-mix(in srgb, var(--_text) 22%, var(--_background));
    border-radius: calc(var(--_radius) * 1.34);
  }
  .composer:has(textarea:focus) {
    border-color: var(--_link);
    outline: 1px solid var(--_link);
  }
  .field {
    position: relative;
    flex: 1;
    align-self: center;
    min-width: 0;
  }
  .attach ~ .field {
    margin-inline-start: -4px;
    --_indent: 2px;
  }
  .field::after,
  textarea {
    box-sizing: border-box;
    padding: 6px 4px;
    padding-inline-start: var(--_indent, 11px);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .field::after {
    content: attr(data-text) ' ';
    display: block;
    max-height: clamp(1.5em + 12px, 40cqh - 80px, 148px);
    overflow: hidden;
    visibility: hidden;
  }
  .field textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
  }
  ::placeholder {
    overflow: hidden;
    color: var(--_muted);
    text-overflow: ellipsis;
    white-space: nowrap;
    opacity: 1;
  }
  .stop svg {
    fill: currentColor;
  }
  .inline > :is(.composer, .dock, .error) {
    align-self: center;
    width: min(100% - 24px, 736px);
  }
  @container (max-height: 420px) {
    .composer {
      margin-bottom: 6px;
    }
  }
`;

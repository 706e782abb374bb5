import { css } from '../../css.js';

export const listStyles = css`
  .history {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    outline: 0;
    background: var(--_background);
    --_side: calc(var(--_gutter) - 8px);
  }
  .panel:has(.history) > :is(.composer, .file-notices) {
    display: none;
  }
  .header [aria-expanded='true'] {
    background: var(--_surface);
    color: var(--_text);
  }
  .history-top {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 8px var(--_side) 2px;
  }
  #history-title {
    font-weight: 600;
  }
  .back:dir(rtl) svg {
    scale: -1 1;
  }
  .history-rows {
    flex: 1;
    padding: 4px var(--_side) 8px;
    overflow: hidden auto;
    overscroll-behavior: contain;
  }
  .history ul {
    margin: 0;
    padding: 0;
  }
  .history li {
    display: flex;
    align-items: center;
    padding-inline-end: 8px;
    border-radius: var(--_inner-radius);
  }
  .history li:is(:hover, :has(.deletion)) {
    background: var(--_surface);
  }
  .history li > svg {
    color: var(--_link);
    animation: spin 0.8s linear infinite;
  }
  button.reopen,
  .deletion {
    display: grid;
    flex: 1;
    justify-items: start;
    min-width: 0;
    padding: 9px 12px;
    border: 0;
    background: none;
    font-size: 1em;
    font-weight: 400;
    outline-offset: -2px;
  }
  .history bdi {
    max-width: 100%;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .history time {
    display: inline-block;
  }
  .history time::first-letter {
    text-transform: uppercase;
  }
  .history b {
    margin-inline-start: 4px;
    padding: 1px 8px;
    border-radius: 1em;
    background: color-mix(in srgb, var(--_accent) 12%, transparent);
    color: var(--_link);
    font-size: 0.92em;
    font-weight: 500;
  }
  .deletion {
    padding-inline-end: 4px;
  }
  .deletion > div {
    display: flex;
    justify-self: end;
    gap: 8px;
    margin-block: 8px 3px;
  }
  button.erase {
    border-color: transparent;
    background: var(--_danger);
    color: var(--_background);
  }
  .history-end {
    display: grid;
    justify-content: center;
    padding: 8px;
  }
  .history-empty {
    display: grid;
    justify-items: center;
    gap: 12px;
    padding-top: min(120px, 14vh);
    text-align: center;
  }
  .history-empty svg {
    width: 32px;
    height: 32px;
    stroke-width: 1.4;
  }
`;

import { css } from '../css.js';

/** What the views share. Lengths are in px or em, since the page owns rem. */
export const controlStyles = css`
  * {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  [hidden] {
    display: none !important;
  }
  h2,
  h3,
  p,
  dl,
  dd {
    margin: 0;
    font: inherit;
  }
  svg {
    flex: none;
    width: 18px;
    height: 18px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.9;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  :focus-visible {
    outline: 2px solid var(--_link);
    outline-offset: 2px;
  }
  button,
  input,
  textarea {
    margin: 0;
    color: inherit;
    font: inherit;
  }
  button {
    min-height: 38px;
    padding: 6px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_inner-radius);
    background: var(--_background);
    font-size: 0.934em;
    font-weight: 500;
    cursor: pointer;
    transition:
      background 0.15s,
      opacity 0.15s;
  }
  button:hover {
    background: var(--_surface);
  }
  button.primary {
    border-color: var(--_edge);
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .primary:hover {
    opacity: 0.9;
  }
  .quiet {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  button:disabled,
  button[aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  .round {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    min-height: 36px;
    padding: 0;
    border-radius: 50%;
  }
  button.tool {
    display: grid;
    flex: none;
    place-items: center;
    width: 30px;
    min-height: 30px;
    padding: 0;
    border-color: transparent;
    border-radius: calc(var(--_radius) * 0.45);
    background: none;
    color: var(--_muted);
  }
  button.tool:hover {
    background: color-mix(in srgb, var(--_text) 8%, transparent);
    color: var(--_text);
  }
  .tool svg {
    width: 16px;
    height: 16px;
  }
  .copy svg + svg,
  .copied svg {
    display: none;
  }
  .copied svg + svg {
    display: block;
    color: var(--_success);
  }
  .small {
    color: var(--_muted);
    font-size: 0.867em;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
    user-select: none;
  }
  .announcer {
    position: fixed;
    top: 0;
  }
  @media (pointer: coarse) {
    button,
    .round {
      min-width: 44px;
      min-height: 44px;
    }
    button.tool {
      min-width: 38px;
      min-height: 38px;
    }
    input,
    .field {
      font-size: max(16px, 1em);
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
`;

import { css } from '../../css.js';

/** Only colours, so that nothing moves. Each has a contrast of 4.5 or more on the default surface. */
export const highlightStyles = css`
  .hljs-keyword,
  .hljs-doctag,
  .hljs-template-tag,
  .hljs-deletion {
    color: var(--appilot-code-keyword, light-dark(#b0205a, #ff94b8));
  }
  .hljs-string,
  .hljs-regexp,
  .hljs-addition,
  .hljs-link {
    color: var(--appilot-code-string, light-dark(#166534, #8fdca4));
  }
  .hljs-number,
  .hljs-literal,
  .hljs-symbol,
  .hljs-bullet,
  .hljs-variable,
  .hljs-template-variable,
  .hljs-meta {
    color: var(--appilot-code-value, light-dark(#94450a, #f5bd7d));
  }
  .hljs-title,
  .hljs-section,
  .hljs-name,
  .hljs-selector-tag,
  .hljs-selector-id,
  .hljs-selector-class,
  .hljs-selector-pseudo {
    color: var(--appilot-code-name, light-dark(#6330c9, #c7b0ff));
  }
  .hljs-attr,
  .hljs-attribute,
  .hljs-selector-attr,
  .hljs-built_in,
  .hljs-type {
    color: var(--appilot-code-property, light-dark(#0b5aa6, #8ac6ff));
  }
  .hljs-comment,
  .hljs-quote {
    color: var(--_muted);
  }
  .hljs-subst {
    color: var(--_text);
  }
`;

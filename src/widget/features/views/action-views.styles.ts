import { css } from '../../css.js';

/** Paint containment clips all that a view draws to its box, fixed and raised elements too. */
export const actionViewStyles = css`
  .action-view {
    contain: paint;
    overflow: auto;
    outline-offset: -2px;
  }
  .dock:has(.action-view) {
    max-height: 72%;
  }
  .dock .action-view {
    flex: 0 1000 auto;
    min-height: min(24px, 3vh);
    overscroll-behavior: contain;
  }
`;

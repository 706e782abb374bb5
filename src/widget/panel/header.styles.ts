import { css } from '../css.js';

export const headerStyles = css`
  .header {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 12px;
    border-bottom: 1px solid var(--_border);
  }
  .avatar {
    display: flex;
    margin-inline: 4px 10px;
    padding: 8px;
    border: 1px solid var(--_edge);
    border-radius: 50%;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .avatar svg {
    fill: currentColor;
    stroke-width: 1;
  }
  .titles {
    display: grid;
    flex: 1;
    justify-items: start;
    line-height: 1.3;
  }
  #heading {
    max-width: 100%;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .status::before {
    content: '';
    display: inline-block;
    margin-inline-end: 6px;
    padding: 3.5px;
    border-radius: 50%;
    background: var(--_muted);
    vertical-align: 1px;
  }
  .connected::before {
    background: #22b35e;
  }
  .connecting::before {
    background: #e9a020;
  }
  @container (max-height: 420px) {
    .header {
      padding-block: 2px;
    }
    .avatar {
      padding: 4px;
    }
  }
`;

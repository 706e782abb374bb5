import { css } from '../../css.js';

export const dockStyles = css`
  .dock {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-height: 136px;
    max-height: 62%;
    margin: 0 12px 8px;
    padding: 12px 14px 14px;
    border: 1px solid color-mix(in srgb, var(--_link) 55%, transparent);
    border-radius: calc(var(--_radius) * 0.8);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--_accent) 12%, transparent);
  }
  #dock-ask {
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--_link);
    font-weight: 600;
  }
  #dock-title {
    font-size: 1.067em;
    font-weight: 600;
  }
  .call {
    container-type: inline-size;
    overflow: hidden auto;
    overscroll-behavior: contain;
    background:
      linear-gradient(transparent, var(--_background) 40%) bottom / 100% 36px no-repeat local,
      linear-gradient(transparent, #8884) bottom / 100% 16px no-repeat;
  }
  .summary,
  .call > dl {
    font-size: 0.934em;
  }
  .call > dl {
    margin-top: 8px;
  }
  .call dl > div {
    display: grid;
    /* Values line up at every depth, for as long as the labels have room. */
    grid-template-columns: minmax(25%, 1fr) minmax(0, 57cqw);
    gap: 0 12px;
    padding: 2px 0;
  }
  .call > dl > div {
    padding: 6px 0;
    border-top: 1px solid var(--_border);
  }
  .call dl > .nested {
    grid-template-columns: minmax(0, 1fr);
  }
  .nested > dd > dl {
    padding-inline-start: 12px;
  }
  .call ol {
    margin: 0;
    padding-inline-start: 2em;
  }
  .call :is(dt, i),
  .call li::marker {
    color: var(--_muted);
  }
  .call i:is(:lang(ar), :lang(ja), :lang(zh)) {
    font-style: normal;
  }
  .call bdi {
    font-weight: 500;
    white-space: break-spaces;
  }
  mark {
    display: inline-block;
    margin: 0 1px;
    padding: 0 3px;
    border: 1px solid;
    border-radius: 4px;
    background: none;
    color: var(--_warning);
    font-size: 0.75em;
  }
  .dock .buttons {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  @container (max-height: 420px) {
    .dock {
      gap: 4px;
      min-height: 124px;
      margin-bottom: 6px;
      padding: 4px 10px 6px;
    }
    .dock .buttons button {
      min-height: 32px;
      padding-block: 0;
    }
  }
`;

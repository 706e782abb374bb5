import { css } from '../../css.js';

export const attachmentStyles = css`
  .tray,
  .sent-files {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .tray {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(170px, 100%), 1fr));
    flex: 0 0 100%;
    min-width: 0;
    max-height: min(180px, 24vh);
    padding: 3px;
    overflow: hidden auto;
  }
  .sent-files {
    justify-content: end;
    align-items: end;
    margin: 4px 0 -10px;
    margin-inline-start: 15%;
  }
  .sent-files:has(+ [hidden]) {
    margin-bottom: 0;
  }
  .sent-files li {
    min-width: 0;
    max-width: 240px;
  }
  .file {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 6px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.8);
    font-size: 0.867em;
    line-height: 1.35;
    text-align: start;
  }
  .tray .file {
    min-width: 0;
    padding-inline-end: 2px;
  }
  .tray :is(.failed, li:only-child) {
    grid-column: 1 / -1;
  }
  .tray .failed {
    border-color: var(--_danger);
  }
  .failed .small {
    color: var(--_danger);
  }
  .file .tool {
    margin-inline-start: -8px;
  }
  button.file {
    width: 100%;
    padding-inline-end: 12px;
  }
  .file-words {
    display: grid;
    flex: 1;
    justify-items: start;
    min-width: 0;
  }
  .file-words bdi {
    max-width: 100%;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .file-words .small {
    font-size: 0.924em;
    font-weight: 400;
  }
  .preview {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    overflow: hidden;
    border-radius: calc(var(--_radius) * 0.5);
    background: color-mix(in srgb, var(--_accent) 12%, var(--_background));
    color: var(--_link);
  }
  .preview canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: cover;
    opacity: 0;
  }
  .preview .drawn {
    background: var(--_background);
    opacity: 1;
  }
  button.image {
    padding: 0;
    overflow: hidden;
  }
  .image .preview {
    width: 96px;
    height: 96px;
    border-radius: 0;
  }
  li:only-child > .image .preview {
    width: 200px;
    height: 150px;
  }
  .image .file-words {
    display: none;
  }
  progress {
    appearance: none;
    width: calc(100% - 8px);
    height: 4px;
    margin-block: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--_border);
  }
  ::-webkit-progress-bar {
    background: none;
  }
  ::-webkit-progress-value {
    background: var(--_link);
  }
  ::-moz-progress-bar {
    background: var(--_link);
  }
  p.file-notices {
    margin: 0 20px 6px;
  }
  .file-notices > div {
    display: grid;
    flex: 1;
    gap: 4px;
    max-height: 24vh;
    overflow: hidden auto;
  }
  .file-notices > .tool {
    align-self: center;
    margin: -10px -4px;
  }
  .file-notices > .tool svg {
    margin: 0;
    color: inherit;
  }
  @media (forced-colors: active) {
    progress {
      appearance: auto;
      height: 12px;
    }
  }
  .drop-zone {
    position: absolute;
    inset: 8px;
    z-index: 1;
    display: grid;
    place-content: center;
    border: 2px dashed;
    border-radius: var(--_inner-radius);
    background: color-mix(in srgb, var(--_accent) 8%, var(--_background));
    color: var(--_link);
    font-weight: 600;
    opacity: 0.96;
    pointer-events: none;
  }
`;

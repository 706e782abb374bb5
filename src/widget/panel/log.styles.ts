import { css } from 'lit';

export const logStyles = css`
  .log-frame {
    position: relative;
    flex: 1 1 0;
    min-height: min(72px, 12vh);
  }
  .log {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    overscroll-behavior: inherit;
    outline-offset: -2px;
  }
  :not(.inline) > .log-frame {
    overscroll-behavior: contain;
  }
  .entries {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 12px;
    max-width: 760px;
    min-height: 100%;
    margin: auto;
    padding: 16px;
  }
  .welcome {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: 8px;
    margin-top: auto;
  }
  .greeting {
    margin-bottom: 8px;
    font-size: 1.334em;
    font-weight: 600;
    line-height: 1.3;
    letter-spacing: -0.01em;
    white-space: pre-line;
  }
  .welcome button {
    border-radius: calc(var(--_radius) + 2px);
    color: var(--_link);
    text-align: start;
  }
  .latest {
    position: absolute;
    inset: auto 0 10px;
    margin: auto;
    box-shadow: 0 2px 10px #0002;
  }
  .thinking,
  .dots {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 22px;
  }
  .dots {
    gap: 4px;
  }
  .dots i {
    border: 3px solid;
    border-radius: 50%;
    animation: pulse 1.2s infinite;
  }
  .dots i + i {
    animation-delay: 0.15s;
  }
  .dots i:last-child {
    animation-delay: 0.3s;
  }
  .unsent-note {
    align-self: end;
    margin-top: -8px;
  }
  .unsent-note.connected {
    display: none;
  }
  @keyframes pulse {
    40% {
      opacity: 0.25;
    }
  }
`;

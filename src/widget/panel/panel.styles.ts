import { css } from '../css.js';

/** The tokens that the launcher also needs are set by the element, and inherited here. */
export const panelStyles = css`
  :host {
    display: contents;
    direction: inherit;
    user-select: text;
    color: var(--_text);
    --_background: var(--appilot-background, light-dark(#fff, #191a1f));
    --_text: var(--appilot-text, light-dark(#1a1b22, #ececf1));
    --_border: var(--appilot-border, light-dark(#e3e4ea, #34363f));
    --_surface: var(--appilot-surface, color-mix(in srgb, var(--_text) 5.5%, var(--_background)));
    --_muted: var(--appilot-muted-text, color-mix(in srgb, var(--_text) 68%, var(--_background)));
    --_danger: var(--appilot-danger, light-dark(#b3261e, #ff9d94));
    --_success: light-dark(#15803d, #5fd38d);
    --_warning: light-dark(#92500a, #f3bd5e);
    --_link: light-dark(
      color-mix(in srgb, var(--_accent) 85%, #000),
      color-mix(in srgb, var(--_accent) 50%, #fff)
    );
    --_edge: transparent;
    --_radius: var(--appilot-radius, 18px);
    --_inner-radius: calc(var(--_radius) * 0.6);
  }
  @supports (color: lch(from red l c h)) {
    :host {
      --_link: light-dark(
        lch(from var(--_accent) min(l, 42) c h),
        lch(from var(--_accent) max(l, 72) min(c, 48) h)
      );
      /* It shows only around an accent that is close to the background. */
      --_edge: light-dark(
        lch(from var(--_accent) min(l, 84) c h),
        lch(from var(--_accent) max(l, 38) c h)
      );
    }
  }
  .panel {
    display: flex;
    flex-direction: column;
    height: 100%;
    container-type: size;
    overflow: hidden auto;
    overscroll-behavior: contain;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    outline: 0;
    background: var(--_background);
    overflow-wrap: anywhere;
    scrollbar-color: color-mix(in srgb, var(--_text) 28%, transparent) transparent;
    -webkit-text-size-adjust: 100%;
  }
  /* English on a Hebrew page, say. The panel itself stays on the launcher's side. */
  :host([dir='ltr']) .panel > * {
    direction: ltr;
  }
  .inline {
    position: relative;
    overscroll-behavior: auto;
  }
  .floating,
  .sheet {
    position: fixed;
    z-index: var(--_layer);
    animation: rise 0.18s ease-out;
  }
  .floating {
    inset-inline: var(--_sides);
    bottom: var(--_above);
    width: min(var(--appilot-width, 400px), 100% - 2 * var(--_x));
    height: min(var(--appilot-height, 680px), 100% - var(--_above) - 16px);
    box-shadow:
      0 2px 8px #0000000f,
      0 16px 48px #0000002e;
  }
  .sheet {
    top: var(--_visible-top, 0);
    left: 0;
    width: 100%;
    height: var(--_visible-height, 100%);
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
      env(safe-area-inset-left);
    border: 0;
    border-radius: 0;
  }
  @keyframes rise {
    from {
      opacity: 0;
      translate: 0 10px;
    }
  }
`;

// A page with its own copy of Lit.
import { css, html, LitElement } from 'lit';

class SiteGreeting extends LitElement {
  static styles = css`
    p {
      color: rgb(0, 90, 0);
    }
  `;

  render() {
    return html`<p>Hello from ${'the site'}</p>`;
  }
}

customElements.define('site-greeting', SiteGreeting);

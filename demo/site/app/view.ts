import type { Registration } from 'appilot';
import { html, type TemplateResult } from 'lit';
import type { Booking } from '../../shared/booking.js';

/** What the router lends a view while it is on screen. */
export interface Screen {
  draw(content: TemplateResult): void;
  /** Resolves once the next view is on screen. */
  navigate(path: string): Promise<void>;
}

export interface View {
  title: string;
  /** Draws the view and offers its actions. Returns what withdraws them when the view leaves. */
  mount(screen: Screen): () => void;
}

export function withdraw(registrations: Registration[]): void {
  for (const registration of registrations) registration.unregister();
}

export const statusBadge = ({ status }: Booking) =>
  html`<span class="badge" data-status=${status}>${status}</span>`;

export const starters = (prompts: string[]) => html`
  <section class="starters">
    <h2>Ask the assistant</h2>
    ${prompts.map((text) => html`<button type="button" data-starter>${text}</button>`)}
  </section>
`;

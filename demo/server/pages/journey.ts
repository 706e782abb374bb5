// What the three classic pages of a new booking share.
import { html } from 'hono/html';
import { pictureOf, type Stay } from '../../shared/stays.js';
import { euros } from '../../shared/wording.js';
import type { Markup, Page } from './layout.js';

const STEPS = ['Stay', 'Dates', 'Review'] as const;

interface JourneyStep {
  step: (typeof STEPS)[number];
  title: string;
  /** The file in /classic that registers the page's actions. */
  script: string;
  starters: string[];
  content: Markup;
}

export function journeyPage({ step, title, script, starters, content }: JourneyStep): Page {
  const steps = STEPS.map(
    (name) => html`<li aria-current="${name === step ? 'step' : 'false'}">${name}</li>`,
  );
  return {
    title,
    section: 'book',
    content: html`
      <ol class="steps" aria-label="Steps">
        ${steps}
      </ol>
      <h1>${title}</h1>
      ${content}
      <section class="starters">
        <h2>Or ask the assistant</h2>
        ${starters.map((text) => html`<button type="button" data-starter>${text}</button>`)}
      </section>
      <script type="module" src="/classic/${script}"></script>
    `,
  };
}

export const stayDetails = (stay: Stay) => html`
  <img src="${pictureOf(stay)}" alt="" />
  <div class="card-body">
    <h2>${stay.name}</h2>
    <p class="quiet">${stay.place} · Sleeps ${stay.sleeps}</p>
    <p>${stay.blurb}</p>
    <p class="price"><strong>${euros(stay.nightly)}</strong> a night</p>
  </div>
`;

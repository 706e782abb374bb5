import { html } from 'hono/html';
import { inOneRequest, JOURNEY } from '../../shared/journey.js';
import { STAYS, type Stay } from '../../shared/stays.js';
import { euros } from '../../shared/wording.js';
import { journeyPage, stayDetails } from './journey.js';
import type { Page } from './layout.js';

const card = (stay: Stay) => html`
  <a
    class="card stay"
    href="/book/dates?stay=${stay.id}"
    data-stay="${stay.name}"
    data-sleeps="${stay.sleeps}"
    data-nightly="${euros(stay.nightly)}"
  >
    ${stayDetails(stay)}
  </a>
`;

export const staysPage = (): Page =>
  journeyPage({
    step: 'Stay',
    title: 'Where to next?',
    script: 'stays.js',
    starters: ['Compare the stays', inOneRequest(JOURNEY)],
    content: html`<div class="stays">${STAYS.map(card)}</div>`,
  });

import { html } from 'hono/html';
import { MAX_NIGHTS } from '../../shared/booking.js';
import { today } from '../../shared/calendar.js';
import { inOneRequest, JOURNEY } from '../../shared/journey.js';
import type { Stay } from '../../shared/stays.js';
import { lastCheckIn } from '../requests.js';
import { journeyPage, stayDetails } from './journey.js';
import type { Page } from './layout.js';

const countField = (label: string, name: string, most: number, value = '2') => html`
  <label>
    ${label}
    <input type="number" name="${name}" min="1" max="${most}" value="${value}" required />
  </label>
`;

/** `earlier` holds what the visitor chose before coming back from the review. */
export const datesPage = (stay: Stay, earlier: Record<string, string>): Page =>
  journeyPage({
    step: 'Dates',
    title: 'When will you come?',
    script: 'dates.js',
    starters: [inOneRequest(JOURNEY.slice(1))],
    content: html`
      <div class="split">
        <div class="card">${stayDetails(stay)}</div>
        <form id="dates" class="card card-body" action="/book/review" data-stay="${stay.name}">
          <input type="hidden" name="stay" value="${stay.id}" />
          <label>
            Check-in
            <input
              type="date"
              name="checkIn"
              min="${today()}"
              max="${lastCheckIn()}"
              value="${earlier.checkIn}"
              required
            />
          </label>
          ${countField('Nights', 'nights', MAX_NIGHTS, earlier.nights)}
          ${countField('Guests', 'guests', stay.sleeps, earlier.guests)}
          <div class="buttons">
            <button class="primary">Continue</button>
            <a href="/book">Choose another stay</a>
          </div>
        </form>
      </div>
    `,
  });

import { html } from 'hono/html';
import { totalOf, type Trip } from '../../shared/booking.js';
import { inOneRequest, JOURNEY } from '../../shared/journey.js';
import { counted, datesOf, euros, factsOf } from '../../shared/wording.js';
import { journeyPage, stayDetails } from './journey.js';
import type { Page } from './layout.js';

export function reviewPage(trip: Trip): Page {
  const { stay, checkIn, nights, guests } = trip;
  const query = new URLSearchParams({
    stay: stay.id,
    checkIn,
    nights: String(nights),
    guests: String(guests),
  });
  const total = euros(totalOf(trip));
  const summary = `${stay.name}, ${datesOf(trip)}, for ${counted(guests, 'guest')}: ${total}`;
  const facts = [...factsOf(trip), ['Total', total]].map(
    ([label, value]) =>
      html`<dt>${label}</dt>
        <dd>${value}</dd>`,
  );

  return journeyPage({
    step: 'Review',
    title: 'Does this look right?',
    script: 'review.js',
    starters: [inOneRequest(JOURNEY.slice(2))],
    content: html`
      <div class="split">
        <div class="card">${stayDetails(stay)}</div>
        <form id="review" class="card card-body" data-summary="${summary}">
          <dl class="facts">${facts}</dl>
          <p class="quiet">Nothing is charged now. Pay any time before you arrive.</p>
          <p class="problem" role="alert"></p>
          <div class="buttons">
            <button class="primary">Confirm reservation</button>
            <a href="/book/dates?${query.toString()}">Change dates</a>
          </div>
        </form>
      </div>
    `,
  });
}

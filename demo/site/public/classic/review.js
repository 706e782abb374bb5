// Page three of three. Its action books the stay, so it has no readOnlyHint and the dock asks.
import { post } from '../post.js';
import { contexts, tools } from './registry.js';
import './way-back.js';

const form = document.getElementById('review');

async function reserve() {
  const booking = await post('/bookings', Object.fromEntries(new URLSearchParams(location.search)));
  location.href = `/bookings/${booking.reference}`;
  return `Reserved ${booking.stay.name}. Your reference is ${booking.reference}.`;
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  reserve().catch((error) => {
    form.querySelector('.problem').textContent = error.message;
  });
});

contexts.set('reservation', () => form.dataset.summary);

tools.set('confirm_reservation', {
  name: 'confirm_reservation',
  title: 'Confirm the reservation',
  description: 'Confirm the reservation under review, which books the stay. It is paid later.',
  summary: () => `Reserve ${form.dataset.summary}, to pay later.`,
  execute: reserve,
});

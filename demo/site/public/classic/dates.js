// Page two of three. Its action fills the form and submits it, which books nothing yet.
import { contexts, tools } from './registry.js';
import './way-back.js';

const form = document.getElementById('dates');
const { checkIn, nights, guests } = form.elements;

const count = (title, input) => ({
  type: 'integer',
  title,
  minimum: Number(input.min),
  maximum: Number(input.max),
});

contexts.set('today', () => checkIn.min);
contexts.set('reservation', () => ({
  ...Object.fromEntries(new FormData(form)),
  stay: form.dataset.stay,
}));

tools.set('set_dates', {
  name: 'set_dates',
  title: 'Set the dates',
  description: 'Set the dates and the number of guests, and go on to the review page.',
  inputSchema: {
    type: 'object',
    properties: {
      checkIn: { type: 'string', format: 'date', title: 'Check-in' },
      nights: count('Nights', nights),
      guests: count('Guests', guests),
    },
    required: ['checkIn', 'nights'],
  },
  annotations: { readOnlyHint: true },
  execute(args) {
    checkIn.value = args.checkIn;
    nights.value = args.nights;
    guests.value = args.guests ?? guests.value;
    const invalid = form.querySelector('input:invalid');
    if (invalid) {
      throw new Error(`${invalid.labels[0].textContent.trim()}: ${invalid.validationMessage}`);
    }
    form.requestSubmit();
    return `Set check-in to ${checkIn.value}. Nights: ${nights.value}. Guests: ${guests.value}.`;
  },
});

// Page one of three. Its action follows a link, and the turn goes on from the next page.
import { tools } from './registry.js';
import './way-back.js';

const links = [...document.querySelectorAll('a[data-stay]')];

tools.set('compare_stays', {
  name: 'compare_stays',
  title: 'Compare the stays',
  description: 'List the stays on offer, with how many each sleeps and its price per night.',
  annotations: { readOnlyHint: true },
  execute: () =>
    links.map(({ dataset }) => ({
      stay: dataset.stay,
      sleeps: Number(dataset.sleeps),
      perNight: dataset.nightly,
    })),
});

tools.set('choose_stay', {
  name: 'choose_stay',
  title: 'Choose a stay',
  description: 'Choose the stay to book, and go on to the page that asks for dates.',
  inputSchema: {
    type: 'object',
    properties: {
      stay: { type: 'string', title: 'Stay', enum: links.map((link) => link.dataset.stay) },
    },
    required: ['stay'],
  },
  annotations: { readOnlyHint: true },
  execute({ stay }) {
    location.href = links.find((link) => link.dataset.stay === stay).href;
    return `Chose ${stay}.`;
  },
});

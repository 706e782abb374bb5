// On all three pages, so that the assistant can also leave a reservation unfinished.
import { tools } from './registry.js';

tools.set('show_bookings', {
  name: 'show_bookings',
  title: 'Show your bookings',
  description: "Go back to the list of the visitor's bookings.",
  annotations: { readOnlyHint: true },
  execute() {
    location.href = '/';
    return 'Went to your bookings.';
  },
});

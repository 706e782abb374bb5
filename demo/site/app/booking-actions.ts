// What the assistant can do on one booking's page. Each change goes through the dock.
import { registerContext, registerTool, type Registration } from 'appilot';
import { CANCEL_REASONS, CARDS, totalOf, type Booking } from '../../shared/booking.js';
import { today } from '../../shared/calendar.js';
import { datesOf, euros } from '../../shared/wording.js';
import type { Change } from './api.js';
import { offerListing } from './list-actions.js';

interface BookingPage {
  /** Resolves to a sentence that says what was done. */
  change(kind: Change, body: object): Promise<string>;
  leave(): Promise<void>;
}

const nameOf = ({ reference, stay }: Booking) => `${stay.name} (${reference})`;

const offerReschedule = (booking: Booking, page: BookingPage) =>
  registerTool({
    name: 'reschedule_booking',
    title: 'Reschedule this booking',
    description: `Move ${nameOf(booking)} to another date. Its length and price stay the same.`,
    inputSchema: {
      type: 'object',
      properties: { checkIn: { type: 'string', format: 'date', title: 'New check-in' } },
      required: ['checkIn'],
    },
    summary: ({ checkIn }) =>
      `Move ${nameOf(booking)} to ${datesOf({ ...booking, checkIn: String(checkIn) })}.`,
    execute: (args) => page.change('reschedule', args),
  });

const offerPayment = (booking: Booking, page: BookingPage) =>
  registerTool({
    name: 'pay_booking',
    title: 'Pay the balance',
    description: `Pay the balance of ${nameOf(booking)} with one of the visitor's saved cards.`,
    inputSchema: {
      type: 'object',
      properties: { card: { type: 'string', enum: [...CARDS], title: 'Card' } },
      required: ['card'],
    },
    summary: () => `Pay ${euros(totalOf(booking))} for ${nameOf(booking)}.`,
    execute: (args) => page.change('pay', args),
  });

const offerCancellation = (booking: Booking, page: BookingPage) =>
  registerTool({
    name: 'cancel_booking',
    title: 'Cancel this booking',
    description: `Cancel ${nameOf(booking)} for good. Any money is refunded.`,
    inputSchema: {
      type: 'object',
      properties: { reason: { type: 'string', enum: [...CANCEL_REASONS], title: 'Reason' } },
      required: ['reason'],
    },
    summary: () => `Cancel ${nameOf(booking)}, ${datesOf(booking)}. This cannot be undone.`,
    execute: (args) => page.change('cancel', args),
  });

/** Offers only what the booking's status allows, as the page's own buttons do. */
export function offerBookingActions(booking: Booking, page: BookingPage): Registration[] {
  const changes = {
    Unpaid: [offerReschedule, offerPayment, offerCancellation],
    Paid: [offerReschedule, offerCancellation],
    Cancelled: [],
  }[booking.status];

  return [
    ...changes.map((offer) => offer(booking, page)),
    offerListing(),
    registerTool({
      name: 'back_to_bookings',
      title: 'Go back to the list',
      description: "Go back to the list of all the visitor's bookings, to reach a different one.",
      annotations: { readOnlyHint: true },
      async execute() {
        await page.leave();
        return 'Went back to your bookings.';
      },
    }),
    registerContext('today', today),
    registerContext('booking', () => ({ ...booking, totalEuros: totalOf(booking) })),
  ];
}

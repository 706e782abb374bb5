import type { Trip } from './booking.js';
import { addDays } from './calendar.js';

const DAYS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const EUROS = new Intl.NumberFormat('en-GB', {
  style: 'currency',
  currency: 'EUR',
  maximumFractionDigits: 0,
});

export const euros = (amount: number) => EUROS.format(amount);

export const dayInWords = (day: string) => DAYS.format(Date.parse(day));

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function datesOf({ checkIn, nights }: Trip): string {
  return DAYS.formatRange(Date.parse(checkIn), Date.parse(addDays(checkIn, nights)));
}

/** The rows of a trip's summary, the same before and after it is booked. */
export function factsOf(trip: Trip): [label: string, value: string][] {
  return [
    ['Check-in', dayInWords(trip.checkIn)],
    ['Check-out', dayInWords(addDays(trip.checkIn, trip.nights))],
    ['Guests', String(trip.guests)],
    ['Price', `${euros(trip.stay.nightly)} × ${counted(trip.nights, 'night')}`],
  ];
}

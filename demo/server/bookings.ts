import { HTTPException } from 'hono/http-exception';
import { totalOf, type Booking, type Trip } from '../shared/booking.js';
import { addDays, today } from '../shared/calendar.js';
import { STAYS } from '../shared/stays.js';
import { datesOf, euros } from '../shared/wording.js';

const FIRST_NUMBER = 1041;
const MAX_BOOKINGS = 30;
const MAX_HISTORY = 20;

const conflict = (message: string) => new HTTPException(409, { message });

/** One visitor's bookings. Repeating a change never charges or books twice. */
export class Bookings {
  readonly #all: Booking[] = [];

  constructor() {
    const [, loft, house, hut] = STAYS;
    const inDays = (days: number) => addDays(today(), days);
    const paid = this.create({ stay: loft, checkIn: inDays(12), nights: 2, guests: 2 });
    this.pay(paid.reference, 'Visa');
    this.create({ stay: house, checkIn: inDays(33), nights: 4, guests: 5 });
    this.create({ stay: hut, checkIn: inDays(61), nights: 3, guests: 2 });
  }

  list(): Booking[] {
    return this.#all.toSorted((one, other) => one.checkIn.localeCompare(other.checkIn));
  }

  find(reference: string): Booking {
    const booking = this.#all.find((known) => known.reference === reference.toUpperCase());
    if (booking) return booking;
    throw new HTTPException(404, { message: `You have no booking ${reference}.` });
  }

  create(trip: Trip): Booking {
    if (this.#all.length >= MAX_BOOKINGS) {
      throw conflict(`The demo keeps ${MAX_BOOKINGS} bookings at most. Reset it to make more.`);
    }
    this.#assertFree(trip);
    const booking: Booking = {
      ...trip,
      reference: `BK-${FIRST_NUMBER + this.#all.length}`,
      status: 'Unpaid',
      history: [`Booked for ${datesOf(trip)}`],
    };
    this.#all.push(booking);
    return booking;
  }

  reschedule(reference: string, checkIn: string): Booking {
    const booking = this.#changeable(reference);
    const moved = { ...booking, checkIn };
    this.#assertFree(moved, booking);
    return amend(booking, { checkIn }, `Moved to ${datesOf(moved)}`);
  }

  pay(reference: string, card: string): Booking {
    const booking = this.#changeable(reference);
    if (booking.status === 'Paid') throw conflict(`${booking.reference} is already paid.`);
    return amend(booking, { status: 'Paid' }, `Paid ${euros(totalOf(booking))} by ${card}`);
  }

  cancel(reference: string, reason: string): Booking {
    const booking = this.#changeable(reference);
    const refund = booking.status === 'Paid' ? `; ${euros(totalOf(booking))} refunded` : '';
    return amend(booking, { status: 'Cancelled' }, `Cancelled (${reason.toLowerCase()})${refund}`);
  }

  #changeable(reference: string): Booking {
    const booking = this.find(reference);
    if (booking.status === 'Cancelled') throw conflict(`${booking.reference} is cancelled.`);
    return booking;
  }

  #assertFree(trip: Trip, except?: Booking): void {
    const clash = this.#all.find(
      (other) => other !== except && other.status !== 'Cancelled' && overlap(trip, other),
    );
    if (!clash) return;
    throw conflict(
      `You already have ${clash.stay.name} for ${datesOf(clash)} (${clash.reference}). Choose other dates.`,
    );
  }
}

function amend(booking: Booking, change: Partial<Booking>, note: string): Booking {
  const history = [...booking.history, note].slice(-MAX_HISTORY);
  return Object.assign(booking, change, { history });
}

function overlap(one: Trip, other: Trip): boolean {
  return (
    one.stay.id === other.stay.id &&
    one.checkIn < addDays(other.checkIn, other.nights) &&
    other.checkIn < addDays(one.checkIn, one.nights)
  );
}

import type { Stay } from './stays.js';

export const CARDS = ['Visa', 'Mastercard'] as const;
export const CANCEL_REASONS = ['Change of plans', 'Found another place', 'Illness'] as const;
export const MAX_NIGHTS = 21;

export interface Trip {
  stay: Stay;
  /** YYYY-MM-DD. */
  checkIn: string;
  nights: number;
  guests: number;
}

export interface Booking extends Trip {
  reference: string;
  status: 'Unpaid' | 'Paid' | 'Cancelled';
  /** Oldest first. */
  history: string[];
}

export const totalOf = (trip: Trip) => trip.stay.nightly * trip.nights;

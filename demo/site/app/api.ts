import type { Booking } from '../../shared/booking.js';

const csrfToken = document.querySelector<HTMLMetaElement>('[name=csrf-token]')?.content ?? '';

async function request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(`/api${path}`, init);
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error((answer as { error: string }).error);
  return answer as Answer;
}

export const fetchBookings = () => request<Booking[]>('/bookings');

export const fetchBooking = (reference: string) => request<Booking>(`/bookings/${reference}`);

export type Change = 'reschedule' | 'pay' | 'cancel';

export const changeBooking = (reference: string, change: Change, body: object) =>
  request<Booking>(`/bookings/${reference}/${change}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'X-CSRF-Token': csrfToken },
    body: JSON.stringify(body),
  });

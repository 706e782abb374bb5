/** What to say on each of the three classic pages of a new booking. */
export const JOURNEY = [
  'choose Birch Cabin',
  'set the dates to next Friday for 3 nights',
  'confirm the reservation',
];

export function inOneRequest(clauses: string[]): string {
  const request = clauses.join(', then ');
  return request.charAt(0).toUpperCase() + request.slice(1);
}

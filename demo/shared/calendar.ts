// Days are YYYY-MM-DD strings. Sums are done in UTC, where every day is 24 hours long.
const DAY_MS = 86_400_000;

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

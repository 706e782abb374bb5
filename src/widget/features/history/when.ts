const DAY_MS = 24 * 60 * 60_000;

const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);

/** A past moment as people name it: a time today, "yesterday", a weekday, or a date. */
export function when(time: number, language: string | undefined, now = Date.now()): string {
  // Rounded, since a day on which the clocks change is an hour off.
  const days = Math.round((midnight(now) - midnight(time)) / DAY_MS);
  const format = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(language, options).format(time);

  if (days <= 0) return format({ timeStyle: 'short' });
  if (days === 1)
    return new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(-1, 'day');
  if (days < 7) return format({ weekday: 'long' });
  const thisYear = new Date(time).getFullYear() === new Date(now).getFullYear();
  return format({ day: 'numeric', month: 'short', year: thisYear ? undefined : 'numeric' });
}

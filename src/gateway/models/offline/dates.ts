import type { ParsedComponents } from 'chrono-node';
import { casual } from 'chrono-node/en';
import type { Action } from './actions.js';
import type { Field, Values } from './fields.js';
import { GAP, type Phrase } from './phrase.js';
import { readable } from './words.js';

const ENDS = /\b(end|to|until|out|checkout|return|before)\b/;
/** "For 3 nights" is no date, and chrono reads "from 3 May" as three o'clock in May. */
const MISLEADING =
  /\bfor \w+ (minute|hour|day|night|week|month)s?\b|\b(\d+ nights?|\w+ nights)\b|\bfrom(?= \d)/gi;
const MANNER_OF_SPEAKING = /^(an? |(the )?second$|now$)/i;
const CLOCK = /^\d\d?:\d\d$/;
/** "1/2" or "1.2.2030", and neither "7.10 pm" nor "2030-01-02". */
const DAY_AND_MONTH = /(?<![\d/.-])(\d\d?)(?:\/|[.-](?=\d+[.-]\d))(\d\d?)(?!\d)/g;

const two = (part: number) => String(part).padStart(2, '0');
const partsOf = (moment: ParsedComponents, ...names: Parameters<ParsedComponents['get']>[0][]) =>
  names.map((name) => two(moment.get(name) ?? 0));

const hasDay = (moment: ParsedComponents) => moment.isCertain('day') || moment.isCertain('weekday');
const hasTime = (moment: ParsedComponents) => moment.isCertain('hour');

/** A choice among slots such as "09:30" is a time too. */
function timeKindOf({ kind, choices }: Field) {
  if (kind === 'date' || kind === 'time' || kind === 'date-time') return kind;
  const isSlots = kind === 'choice' && choices.every(({ label }) => CLOCK.test(label));
  return isSlots ? 'time' : undefined;
}

export const takesMoment = (field: Field) => timeKindOf(field) !== undefined;

/** Fills fields for days and times, in the order of the words: a start, and then an end. */
export function takeMoments(
  phrase: Phrase,
  fields: Field[],
  { now, action }: { now: Date; action: Action },
): Values {
  const values: Values = {};
  const wanted = fields
    .filter(takesMoment)
    .sort((left, right) => Number(isEnd(left)) - Number(isEnd(right)));
  if (wanted.length === 0) return values;

  const text = phrase.rest.replace(MISLEADING, (words) => GAP.repeat(words.length));
  // A plan for "5 January" is for the coming one; a list is as likely to look back.
  const forwardDate =
    action.mutates || !action.verbs.some((verb) => verb === 'list' || verb === 'get');
  const mentions = casual.parse(text, now, { forwardDate });
  for (const found of mentions) {
    if (MANNER_OF_SPEAKING.test(found.text)) continue;
    // "Move it from Monday to Friday" names one new day, the last.
    const all = found.end ? [found.start, found.end] : [found.start];
    const moments = wanted.some(isEnd) ? all : all.slice(-1);
    const saysEnd = /\b(until|till|out|before|returning)( on)? $/i.test(phrase.before(found));

    for (const moment of moments) {
      for (const kind of ['date', 'time', 'date-time']) {
        const open = wanted.filter((field) => timeKindOf(field) === kind && !(field.key in values));
        const field = (saysEnd ? open.find(isEnd) : undefined) ?? open[0];
        const value =
          field && formsOf(moment, kind).find((form) => field.accepts(listed(field, form)));
        if (!field || !value) continue;
        values[field.key] = listed(field, value);
        phrase.takeWithLead(found);
      }
    }
  }
  if (!mentions.some(readsTwoWays)) return values;
  // A required day that is left out gets asked for.
  const doubtful = wanted.filter((field) => field.required && timeKindOf(field) !== 'time');
  return Object.fromEntries(
    Object.entries(values).filter(([key]) => !doubtful.some((field) => field.key === key)),
  );
}

/** "1/2" is in January for an American, and in February for most others. */
function readsTwoWays({ text }: { text: string }): boolean {
  return [...text.matchAll(DAY_AND_MONTH)].some(([, first, second]) => {
    const [one, other] = [Number(first), Number(second)];
    return one !== other && Math.max(one, other) <= 12;
  });
}

const isEnd = ({ name }: Field) => ENDS.test(readable(name));
const listed = ({ isList }: Field, value: string) => (isList ? [value] : value);

/** The ways to write a moment, the plainest first: the schema picks. */
function formsOf(moment: ParsedComponents, kind: string): string[] {
  const day = partsOf(moment, 'year', 'month', 'day').join('-');
  const time = partsOf(moment, 'hour', 'minute').join(':');
  const minutes = moment.get('timezoneOffset') ?? -moment.date().getTimezoneOffset();
  const size = Math.abs(minutes);
  const offset = `${minutes < 0 ? '-' : '+'}${two(Math.floor(size / 60))}:${two(size % 60)}`;
  const times = [time, `${time}:00`, `${time}:00${offset}`, time.replace(/^0/, '')];

  if (kind === 'date') return hasDay(moment) ? [day] : [];
  if (!hasTime(moment)) return [];
  if (kind === 'time') return times;
  return [...times.map((form) => `${day}T${form}`), moment.date().toISOString()];
}

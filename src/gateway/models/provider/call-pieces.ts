import { isRecord } from '../../../protocol/json.js';

interface Call {
  index?: number;
  id: string;
  name: string;
  arguments: string;
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/**
 * Gives each streamed call an id and an index of its own. Servers omit or repeat both, and the SDK
 * drops a piece that it cannot place, which would run the call without its arguments.
 */
export class CallPieces {
  readonly #calls: Call[] = [];

  /** Holds a call's pieces back until it has a name. */
  mend(piece: Record<string, unknown>): Record<string, unknown>[] {
    const called = isRecord(piece.function) ? piece.function : {};
    const given = called.arguments ?? '';
    const part: Call = {
      index: typeof piece.index === 'number' ? piece.index : undefined,
      id: textOf(piece.id),
      name: textOf(called.name),
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
    };

    let call = this.#likeliest(part);
    if (!call || startsAnother(part, call)) {
      call = { ...part, name: '', arguments: '' };
      this.#calls.push(call);
    }
    const isAnnounced = call.name !== '';
    call.name ||= part.name;
    call.arguments += part.arguments;

    if (call.name === '') return [];

    const index = this.#calls.indexOf(call);
    const mended = isAnnounced
      ? { arguments: part.arguments }
      : { name: call.name, arguments: call.arguments };
    return [{ ...piece, index, id: `call_${index}`, type: 'function', function: mended }];
  }

  #likeliest({ index, id }: Call): Call | undefined {
    const placed = this.#calls.filter((call) => index === undefined || call.index === index);
    return placed.findLast((call) => id !== '' && call.id === id) ?? placed.at(-1);
  }
}

function startsAnother(part: Call, call: Call): boolean {
  if (part.name && call.name && part.name !== call.name) return true;
  const hasNewId = part.id !== '' && call.id !== '' && part.id !== call.id;
  if (call.arguments === '') return hasNewId && part.name !== '' && call.name !== '';

  // Some servers repeat the name, or make a new id, on every piece of one call.
  const isUnplaced = part.index === undefined && part.id === '';
  const opens = part.name !== '' && (hasNewId || isUnplaced || part.arguments.trim() !== '');
  return opens && isWhole(call.arguments);
}

function isWhole(json: string): boolean {
  if (!json.trimEnd().endsWith('}')) return false;
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}

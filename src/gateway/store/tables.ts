import type { Entry, TurnOutcome } from '../../protocol/record.js';

/** JSON text, so that any string survives in any database. */
type JsonText = string;

export interface Tables {
  widgets: {
    key: string;
    name: string;
    origins: JsonText;
    instructions: string;
    created_at: number;
  };
  conversations: {
    id: string;
    widget_key: string;
    /** `visitor:<id>` or `user:<sub>`. */
    owner: string;
    last_seq: number;
    /** Where the oldest unfinished turn begins, or null if there is none. */
    open_from: number | null;
    context: JsonText;
    created_at: number;
    updated_at: number;
  };
  /** The record. Rows are only ever added. */
  entries: {
    conversation_id: string;
    seq: number;
    turn_id: string;
    call_id: string | null;
    type: Entry['type'];
    at: number;
    /** What clients receive. */
    body: JsonText;
    /** What stays at the gateway: a step's assembly, its usage, a claim's page. */
    trace: JsonText | null;
    /** Provider fields that go back to the model with this step. */
    opaque: JsonText | null;
  };
  /** An index of the record by turn, with what changes while a turn is open. */
  turns: {
    id: string;
    conversation_id: string;
    widget_key: string;
    seq: number;
    message_id: string | null;
    outcome: TurnOutcome | null;
    /** The functions of the turn's tab, while the turn is open. */
    offer: JsonText | null;
    /** A checkpoint of the reply being streamed. */
    partial: JsonText | null;
    created_at: number;
    ended_at: number | null;
  };
}

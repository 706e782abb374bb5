export const PROTOCOL_VERSION = 1;

export const MAX_FRAME_BYTES = 256 * 1024;
export const MAX_MESSAGE_CHARACTERS = 32_000;
/** Messages that may wait behind a running turn. */
export const MAX_QUEUED_MESSAGES = 20;
export const MAX_COMMENT_CHARACTERS = 2000;
/** Messages, each with its replies, in one page of a conversation. */
export const PAGE_TURNS = 20;

export const MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024;
export const MAX_MESSAGE_ATTACHMENTS = 5;
/** Uploads of one conversation that no message has yet. */
export const MAX_UNSENT_UPLOADS = 20;

/** For the context and for a client's functions, each. */
export const MAX_STATE_BYTES = 65_536;
export const MAX_CONTEXT_DEPTH = 10;
export const MAX_RESULT_BYTES = 65_536;

export const ACTION_NAME = /^[a-z][a-z0-9_]{0,63}$/;
/** Models choose worse as the list grows, and every action costs tokens at every step. */
export const MAX_OFFERED_ACTIONS = 16;
export const MAX_DESCRIPTION_CHARACTERS = 600;
export const MAX_TITLE_CHARACTERS = 120;
export const MAX_SCHEMA_BYTES = 16_384;
export const MAX_SCHEMA_DEPTH = 24;
/** Drops that a page may report in one sync. */
export const MAX_REPORTED_DROPS = 100;
export const MAX_REASON_CHARACTERS = 300;

export const HANDLER_TIMEOUT_MS = 60_000;
export const RESOLUTION_TIMEOUT_MS = 30_000;
/** Long enough for a slow page load, short enough that a closed tab does not hold up a turn. */
export const PAGE_AWAY_MS = 30_000;
/** How long a confirmation or a question waits for the visitor. */
export const VISITOR_WAIT_MS = 15 * 60_000;

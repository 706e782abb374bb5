import type { AttachmentKind } from './attachments.js';

/** The first request of every connection attempt: a browser cannot read why a socket was refused. */
export const ADMISSION_PATH = '/v1/visitors';

/** Phoenix's client appends `/websocket`. */
export const SOCKET_PATH = '/socket';

/** Phoenix carries a socket's token in a second subprotocol: this prefix, then unpadded base64. */
export const TOKEN_SUBPROTOCOL = 'base64url.bearer.phx.';

export interface AdmissionRequest {
  protocol: number;
  widgetKey: string;
  visitorToken?: string;
  identityToken?: string;
}

export interface WidgetSettings {
  /** No language model is connected. */
  offlineModel: boolean;
  /** The visitor may dictate, where the browser can. */
  dictation: boolean;
  /** Images in replies load only from origins that match one of these: see `matchesOrigin`. */
  imageOrigins: string[];
  /** The kinds of file that a message may carry. */
  attachments: AttachmentKind[];
}

export interface Admission {
  /** Kept by an anonymous visitor's browser, to be the same visitor next time. */
  visitorToken?: string;
  /** Opens a socket, for a short while. */
  socketToken: string;
  settings: WidgetSettings;
}

export type RefusalKind = 'auth' | 'origin' | 'rate_limit' | 'server' | 'protocol';

/** The body of a refused HTTP request is `{ error: AdmissionRefusal }`. */
export interface AdmissionRefusal {
  kind: RefusalKind;
  /** For example `unknown_widget` or `identity_expired`. */
  code: string;
  message: string;
  hint: string;
}

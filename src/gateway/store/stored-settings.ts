import type { AttachmentKind } from '../../protocol/attachments.js';

/** What is absent has its default, so a later release can add more with no migration. */
export interface StoredSettings {
  dictation?: boolean;
  imageOrigins?: string[];
  /** Narrows the kinds that the model takes. */
  attachments?: AttachmentKind[];
}

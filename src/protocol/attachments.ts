/** `POST` stores a file. `GET` and `DELETE` take `/:id` after it. */
export const ATTACHMENTS_PATH = '/v1/attachments';

/** Carries an upload's name, percent-encoded. In the address it would reach proxies' logs. */
export const FILE_NAME_HEADER = 'Appilot-File-Name';

export const ATTACHMENT_KINDS = ['image', 'pdf', 'text'] as const;

export type AttachmentKind = (typeof ATTACHMENT_KINDS)[number];

/** A file that the gateway has stored. Its content decided its kind and type. */
export interface Attachment {
  readonly id: string;
  readonly name: string;
  readonly kind: AttachmentKind;
  /** PNG, JPEG, GIF, WebP, PDF, or `text/plain` for any text, which is stored as UTF-8. */
  readonly mediaType: string;
  /** In bytes, as stored. */
  readonly size: number;
}

/** The `code` of a refused request for a file. */
export type FileRefusalCode =
  | 'file_too_large'
  | 'file_empty'
  /** Not an image, a PDF or text. */
  | 'file_type'
  /** Text, but in neither UTF-8 nor UTF-16. */
  | 'file_encoding'
  /** A kind that this widget's model does not take. */
  | 'file_not_taken'
  | 'too_many_files'
  | 'file_not_found'
  | 'file_token';

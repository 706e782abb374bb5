import type { AdmissionRefusal } from '../../protocol/admission.js';

/** A refused request, with what the site's developer should change. */
export class AccessRefused extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 415,
    readonly refusal: AdmissionRefusal,
  ) {
    super(refusal.message);
  }
}

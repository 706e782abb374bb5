import type { AdmissionRefusal } from '../../protocol/admission.js';

/** A refused request, with what the site's developer should change. */
export class AccessRefused extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 413,
    readonly refusal: AdmissionRefusal,
  ) {
    super(refusal.message);
  }
}

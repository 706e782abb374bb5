// Files as a client sends them, and the smallest real ones of each kind.
import assert from 'node:assert/strict';
import type { WirePage } from './wire-page.js';

const fromBase64 = (text: string) => Buffer.from(text, 'base64');

export const PNG = fromBase64(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
);
export const GIF = fromBase64('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==');
export const WEBP = fromBase64('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==');
/** Only the header, which is all that the gateway reads. */
export const JPEG = Buffer.from('ffd8ffe000104a46494600010100000100010000ffd9', 'hex');
export const PDF = Buffer.from(
  '%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF',
);

/** The files of one page's conversation, under one token. */
export async function filesOf(gateway: { url: string }, page: WirePage) {
  const { token } = await page.command('file_token');
  const request = (method: string, path: string, { headers = {}, ...init }: any = {}) =>
    fetch(`${gateway.url}/v1/attachments${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, Connection: 'close', ...headers },
      ...init,
    });
  const post = async (body, name = 'file', headers = {}) => {
    const named = { 'Appilot-File-Name': encodeURIComponent(name), ...headers };
    const response = await request('POST', '', { body, headers: named, duplex: 'half' });
    return { status: response.status, body: await response.json() };
  };

  return {
    token,
    post,
    get: (id: string) => request('GET', `/${id}`),
    discard: (id: string) => request('DELETE', `/${id}`),
    /** Resolves to the attachment of an upload that must be accepted. */
    async upload(bytes, name?: string, headers = {}) {
      const { status, body } = await post(bytes, name, headers);
      assert.equal(status, 201, JSON.stringify(body));
      return body;
    },
  };
}

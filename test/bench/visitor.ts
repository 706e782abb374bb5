import assert from 'node:assert/strict';
import { WirePage } from '../support/wire-page.js';

const HEARTBEAT = JSON.stringify([null, '0', 'phoenix', 'heartbeat', {}]);
const HEARTBEAT_MS = 12_000;

/** A new visitor in a new conversation, on a raw socket that beats as the client's does. */
export async function joinVisitor(url: string) {
  const page = await WirePage.open(url);
  assert.equal(page.joinReply.status, 'ok');
  const { ws } = page.socket;
  const heart = setInterval(() => ws.send(HEARTBEAT), HEARTBEAT_MS);
  ws.once('close', () => clearInterval(heart));
  return page;
}

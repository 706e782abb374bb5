import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sql } from 'kysely';
import Database from 'libsql';
import { createGateway } from '../../../src/gateway/index.js';
import { openSqlite } from '../../../src/gateway/store/sqlite.js';
import { Store } from '../../../src/gateway/store/store.js';
import { temporaryFolder } from '../../support/wire-gateway.js';
import { requestAdmission, WIDGET_KEY, WirePage } from '../../support/wire-page.js';

async function start(t, data, options = {}) {
  const gateway = await createGateway({ port: 0, data, logLevel: 'silent', ...options });
  t.after(() => gateway.close());
  return gateway;
}

test('a second start keeps the generated key, the origins and the secret', async (t) => {
  const data = join(temporaryFolder(), 'not', 'yet there');
  const first = await start(t, data, { origin: 'shop.example' });
  const { widgetKey } = first;
  const { visitorToken } = (await requestAdmission(first.url, { widgetKey })).body;
  await first.close();

  const second = await start(t, data);
  const again = { widgetKey, visitorToken };
  const { body } = await requestAdmission(second.url, again, { Origin: 'https://shop.example' });
  assert.equal(second.widgetKey, widgetKey);
  assert.equal(body.visitorToken, visitorToken);
  assert.equal(statSync(join(data, 'secret')).mode & 0o077, 0);
});

test("new origins replace the old, and a visitor of one widget is not another's", async (t) => {
  const data = temporaryFolder();
  const first = await start(t, data, { widgetKey: 'wk_other' });
  const { visitorToken } = (await requestAdmission(first.url, { widgetKey: 'wk_other' })).body;
  await first.close();
  await (await start(t, data, { widgetKey: WIDGET_KEY, origin: 'old.example' })).close();

  const { url } = await start(t, data, { widgetKey: WIDGET_KEY, origin: 'new.example' });
  assert.equal((await requestAdmission(url, {}, { Origin: 'https://old.example' })).status, 403);
  assert.notEqual((await requestAdmission(url, { visitorToken })).body.visitorToken, visitorToken);
});

test('after a clean stop, the database file and the secret are a whole backup', async (t) => {
  const [data, backup] = [temporaryFolder(), temporaryFolder()];
  const gateway = await start(t, data, { widgetKey: WIDGET_KEY });
  const page = await WirePage.open(gateway.url);
  await page.say('Remember this');
  await page.entry('turn_ended');
  await gateway.close();
  for (const name of ['appilot.db', 'secret']) copyFileSync(join(data, name), join(backup, name));

  const restored = await WirePage.open((await start(t, backup)).url, page.seat);
  assert.deepEqual(restored.joined.entries, page.entries.all);
});

test('a port or a data folder in use is refused, and its holder goes on', async (t) => {
  const data = temporaryFolder();
  const { url } = await start(t, data, { widgetKey: WIDGET_KEY });
  const port = Number(new URL(url).port);
  const second = { widgetKey: WIDGET_KEY, origin: 'other.example' };

  await assert.rejects(start(t, data, { ...second, port }), /Port \d+ is already in use.*--port/);
  await assert.rejects(start(t, data, second), /Another gateway is using.*--data/);
  assert.equal((await requestAdmission(url, {}, { Origin: 'http://localhost' })).status, 200);
});

test('a folder that cannot be used is refused with the cause, and left alone', async (t) => {
  const data = temporaryFolder();
  const file = join(data, 'appilot.db');
  const text = 'This is not a database. '.repeat(100);
  writeFileSync(file, text);

  await assert.rejects(start(t, data), /data folder.*not a database.*--data/);
  await assert.rejects(start(t, file), /data folder.*EEXIST.*--data/);
  assert.equal(readFileSync(file, 'utf8'), text);
});

test('a database from a newer version is refused', async (t) => {
  const data = temporaryFolder();
  const db = await openSqlite(join(data, 'appilot.db'));
  await sql`insert into kysely_migration values ('999_later', '2999-01-01')`.execute(db);
  await db.destroy();
  await assert.rejects(start(t, data), /newer Appilot wrote it/);
});

test('a migration that fails leaves nothing behind, and runs whole the next time', async (t) => {
  const data = temporaryFolder();
  const other = new Database(join(data, 'appilot.db'));
  other.exec('create table turns (in_the_way)');
  await assert.rejects(start(t, data), /"turns" already exists/);

  other.exec('drop table turns');
  other.close();
  const { url } = await start(t, data, { widgetKey: WIDGET_KEY });
  assert.equal((await WirePage.open(url)).joinReply.status, 'ok');
});

test("a write that meets another program's lock fails alone", async (t) => {
  const file = join(temporaryFolder(), 'appilot.db');
  const db = await openSqlite(file);
  t.after(() => db.destroy());
  await sql`pragma busy_timeout = 0`.execute(db);
  const store = new Store(db);
  const other = new Database(file);

  other.exec('begin immediate');
  await assert.rejects(store.turns.checkpoint('turn', 'text'), /locked/);
  other.exec('commit');
  await store.widgets.ensure('wk_later');
  assert.deepEqual(other.prepare('select key from widgets').all(), [{ key: 'wk_later' }]);
  other.close();
});

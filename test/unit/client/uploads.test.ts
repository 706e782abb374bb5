import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reopenConversation } from '../../../src/client/history.js';
import { AutopilotClient } from '../../../src/client/index.js';
import { discardFile, downloadFile, uploadFile } from '../../../src/client/uploads.js';
import { Stage } from '../../support/client-stage.js';
import { PNG } from '../../support/wire-files.js';

const coreOf = ({ client }) => AutopilotClient.coreOf(client);

test('files wait in the outbox through a page change, and every tab can fetch them', async (t) => {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  const other = await stage.connected();
  const picture = await uploadFile(coreOf(tab), new File([PNG], '写真 1.png'));
  await stage.cut(tab);
  void coreOf(tab).outbox.send('', [picture]);

  await stage.reload(tab).client.connect();
  const { message } = await other.next('messageAdded');
  assert.deepEqual([message.content, message.attachments[0].name], ['', '写真 1.png']);
  const blob = await downloadFile(coreOf(other), picture.id);
  assert.deepEqual([blob.type, Buffer.from(await blob.arrayBuffer())], ['image/png', PNG]);
  assert.ok(stage.proxy.paths.every((path) => !path.includes('?')));
});

test("a draft's files go along to a new conversation, and then belong to that one alone", async (t) => {
  const stage = await Stage.start(t);
  const tab = await stage.connected();
  const core = coreOf(tab);
  const first = core.visitor.conversationId;
  const notes = await uploadFile(core, new File(['Notes'], 'notes.md'));
  await tab.client.clearConversation();
  await core.outbox.send('Read this', [notes]);
  assert.equal(await (await downloadFile(core, notes.id)).text(), 'Notes');

  await reopenConversation(core, first);
  await assert.rejects(downloadFile(core, notes.id), { code: 'file_not_found' });
});

test('each failure has its code, and a discarded file cannot be sent', async (t) => {
  const stage = await Stage.start(t);
  const core = coreOf(await stage.connected());
  const upload = (bytes, options?) => uploadFile(core, new File([bytes], 'a'), options);

  const requests = stage.proxy.paths.length;
  await assert.rejects(upload(Buffer.alloc(10 * 2 ** 20 + 1)), { code: 'file_too_large' });
  assert.equal(stage.proxy.paths.length, requests);
  await assert.rejects(upload(Buffer.alloc(9)), { code: 'file_type', message: /not an image/ });
  stage.proxy.answers.push({ status: 413, body: '<h1>Too large</h1>' }, { status: 502 }, 'drop');
  for (const code of ['file_too_large', 'network', 'network']) {
    await assert.rejects(upload('text'), { code });
  }
  await assert.rejects(upload('text', { signal: AbortSignal.abort() }), { name: 'AbortError' });

  const file = await upload('text');
  await discardFile(core, file.id);
  await assert.rejects(core.outbox.send('Here', [file]), { reason: 'attachment_gone' });
});

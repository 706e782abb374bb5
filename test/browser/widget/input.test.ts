import { expect } from 'chai';
import { PanelHarness, press, type, until } from './harness.js';
import { settings } from './snapshots.js';

const TAKES_FILES = settings({ attachments: ['image', 'pdf', 'text'] });

function carrying(texts = {}) {
  const data = new DataTransfer();
  data.items.add(new File(['x'], 'a.png'));
  for (const [kind, text] of Object.entries(texts)) data.setData(kind, text as string);
  return data;
}

const spreads = { bubbles: true, composed: true, cancelable: true };
/** These return false if the browser's own handling was prevented. */
const drag = (target, name, dataTransfer = carrying()) =>
  target.dispatchEvent(new DragEvent(name, { ...spreads, dataTransfer }));
const paste = (target, clipboardData) =>
  target.dispatchEvent(new ClipboardEvent('paste', { ...spreads, clipboardData }));
const attached = (view) => view.requests.flatMap(([, files]) => files.map(({ file }) => file.name));

describe('files', () => {
  it('are taken from a drop, which neither reaches the page nor leaves it', async () => {
    const view = await PanelHarness.mount(TAKES_FILES);
    const heard = [];
    const names = ['dragenter', 'dragover', 'drop'];
    for (const name of names) view.host.addEventListener(name, () => heard.push(name));
    drag(view.part('log'), 'dragenter');
    await until(() => view.part('panel').innerText.includes('Drop files'));
    expect(names.map((name) => drag(view.part('log'), name))).to.eql([false, false, false]);
    await until(() => !view.part('panel').innerText.includes('Drop files'));
    expect([heard, attached(view)]).to.eql([[], ['a.png']]);

    const link = new DataTransfer();
    link.setData('text/uri-list', location.href);
    const targets = [view.part('log'), view.part('input')];
    expect(targets.map((target) => drag(target, 'drop', link))).to.eql([false, true]);
  });

  it("are taken from a paste, but not a spreadsheet's picture of its cells", async () => {
    const view = await PanelHarness.mount(TAKES_FILES);
    const cells = carrying({ 'text/html': '<table>', 'text/plain': '1\t2' });
    expect([cells, carrying()].map((data) => paste(view.part('input'), data))).to.eql([
      true,
      false,
    ]);
    expect(attached(view)).to.eql(['a.png']);
  });

  it('have no picker, and are refused, where the model takes none', async () => {
    const view = await PanelHarness.mount();
    expect(drag(view.part('log'), 'drop')).to.be.false;
    expect(view.all('[part=attach]')).to.have.length(0);
    expect([view.announced, view.requests]).to.eql([['This assistant cannot read files.'], []]);
  });

  it('are refused by name and cause, and that alone is nothing to send', async () => {
    const refused = (name, reason) => ({ key: name, name, size: 1, state: 'refused', reason });
    const files = [refused('{limit}', 'too_many_files'), refused('Photos', 'folder')];
    const view = await PanelHarness.mount({ ...TAKES_FILES, hasFiles: true, files });
    expect(view.announced.map((line) => line.replace(/\p{Cf}/gu, ''))).to.eql([
      '{limit} was left out. The most files in one message is 5.',
      'Photos is a folder. Attach the files in it instead.',
    ]);
    expect(view.part('send').ariaDisabled).to.equal('true');
  });
});

describe('dictation', () => {
  const original = (window as any).SpeechRecognition;
  let recogniser;

  /** Stands in for the browser's speech model. */
  class Recogniser {
    listening = false;
    start() {
      this.listening = true;
      recogniser = Object.assign(this, { hear: this.#hear });
    }
    abort() {
      this.listening = false;
    }
    #hear(...phrases) {
      (this as any).onresult?.({ results: phrases.map((transcript) => [{ transcript }]) });
    }
  }

  before(() => ((window as any).SpeechRecognition = Recogniser));
  after(() => ((window as any).SpeechRecognition = original));

  async function dictating(draft) {
    const view = await PanelHarness.mount({ draft });
    expect(view.all('[part=dictate]')).to.have.length(0);
    await view.show(settings({ dictation: true }));
    view.panel.focus();
    await view.click(view.part('dictate'));
    await until(() => view.part('dictate').ariaPressed === 'true');
    return view;
  }

  it('writes after the draft, and ends when the visitor types', async () => {
    const view = await dictating('Hello');
    recogniser.hear('I wood');
    recogniser.hear('I would', ' like a room');
    await type('!');
    recogniser.hear('Too late');
    expect(view.panel.snapshot.draft).to.equal('Hello I would like a room!');
    expect([recogniser.listening, view.requests]).to.eql([false, []]);
  });

  it('ends on Escape or with the panel, and says why it was refused', async () => {
    const view = await dictating('');
    await press('Escape');
    expect([recogniser.listening, view.requests]).to.eql([false, []]);
    await view.click(view.part('dictate'));
    recogniser.onerror({ error: 'not-allowed' });
    expect(view.announced[0]).to.contain('The microphone is blocked.');
    await view.click(view.part('dictate'));
    expect(recogniser.listening).to.be.true;
    view.panel.open = false;
    await view.show({});
    expect(recogniser.listening).to.be.false;
  });
});

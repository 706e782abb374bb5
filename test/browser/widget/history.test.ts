import { expect } from 'chai';
import { when } from '../../../src/widget/features/history/when.js';
import { PanelHarness, press, until } from './harness.js';
import { confirmation, reply, said } from './snapshots.js';

const item = (id) => ({ id, title: `About ${id}`, lastMessageAt: 0 });

async function listing(list: any = async () => ({ items: [item('here'), item('other')] })) {
  const view = await PanelHarness.mount();
  view.panel.requests.listConversations = list;
  await view.click(view.button('Past conversations'));
  await until(() => view.part('conversation') ?? view.part('error'));
  return view;
}

describe('past conversations', () => {
  it('come in pages, of which a failed one can be asked for again', async () => {
    const pages = [{ items: [item('a')], next: 'p2' }, null, { items: [item('a'), item('b')] }];
    const cursors = [];
    const view = await listing(async (next) => {
      cursors.push(next);
      return pages.shift() ?? Promise.reject(new Error('Lost'));
    });
    await view.click(view.button('Show more'));
    await until(() => view.part('error'));
    await view.click(view.button('Try again'));
    await until(() => view.focused?.matches('[data-id=b] button'));
    expect(view.texts('[part=conversation] bdi')).to.eql(['About a', 'About b']);
    expect(cursors).to.eql([undefined, 'p2', 'p2']);
  });

  it('are deleted only after a yes, and Escape steps back one level at a time', async () => {
    const view = await listing();
    await view.click(view.button('Delete “About other”'));
    expect(view.focused.innerText).to.equal('Cancel');
    await press('Escape');
    await press('Enter');
    expect(view.requests).to.eql([]);
    await press('Tab');
    await press('Enter');
    await until(() => view.focused?.matches('[aria-current=true]'));
    await press('Escape');
    expect(view.focused.ariaLabel).to.equal('Past conversations');
    expect(view.requests).to.eql([['deleteConversation', 'other']]);
  });

  it('leave a dock in view, and go at a change of user', async () => {
    const view = await listing();
    await view.show({ confirmation: confirmation() });
    const { top } = view.part('dock').getBoundingClientRect();
    expect(view.part('history').getBoundingClientRect().bottom).to.be.at.most(top);
    await view.show({ visit: 1 });
    expect(view.all('[part=history]')).to.have.length(0);
  });

  it('give way to a question that arrives', async () => {
    const view = await listing();
    await view.show({ prompts: [{ id: 'q', kind: 'confirm', question: 'Now?' }] });
    expect(view.all('[part=history]')).to.have.length(0);
  });

  it("are dated in the widget's language", () => {
    const now = new Date(2030, 2, 14, 0, 30).getTime();
    const dated = (year, day, hour) => when(new Date(year, 2, day, hour).getTime(), 'de', now);
    const dates = [dated(2030, 14, 0), dated(2030, 13, 23), dated(2030, 11, 9), dated(2029, 1, 9)];
    expect(dates).to.eql(['00:00', 'gestern', 'Montag', '1. März 2029']);
  });
});

describe('a long conversation', () => {
  const turns = (page) =>
    Array.from({ length: 15 }, (_, at) => `${page}${at}`).flatMap((turnId) => [
      { ...said(`u${turnId}`, 'Ask'), turnId },
      reply(turnId, `Reply ${turnId}`, { turnId }),
    ]);

  it('loads earlier pages near the top, and neither moves nor reads them out', async () => {
    const messages = turns('new');
    const view = await PanelHarness.mount({ messages, hasEarlier: true });
    await view.settle();
    expect(view.requests).to.eql([]);
    view.part('log').scrollTop = 0;
    await until(() => view.requests.length > 0);
    expect(view.requests[0]).to.eql(['loadEarlier']);

    const read = view.part('assistant-message');
    const { top } = read.getBoundingClientRect();
    await view.show({ messages: [...turns('old'), ...messages], hasEarlier: false });
    await view.settle();
    expect(read.getBoundingClientRect().top).to.be.closeTo(top, 1);
    expect(view.announced).to.eql([]);
  });

  it('has a button for that too', async () => {
    const view = await PanelHarness.mount({ messages: [said('u', 'Hi')], hasEarlier: true });
    view.panel.requests.loadEarlier = () => Promise.reject(new Error('Lost'));
    await view.click(view.button('Show earlier messages'));
    await until(() => view.part('error'));
    expect(view.announced).to.eql(['Earlier messages could not be loaded.']);
  });
});

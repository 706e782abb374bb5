import { expect } from 'chai';
import { readNumber } from '../../../src/widget/features/questions/read-number.js';
import { PanelHarness, press, type } from './harness.js';
import { call, reply } from './snapshots.js';

const options = ['Tea', { value: 'c', label: 'Coffee' }, 'Water'];
const prompt = (kind, id = 'q') => ({ id, kind, question: `Which ${kind}?`, options });
const asking = (...prompts) => PanelHarness.mount({ prompts });

describe('a question', () => {
  for (const [kind, keys, answer] of [
    ['text', ' Ana Lima ', 'Ana Lima'],
    ['number', '-2.5', -2.5],
    ['number', '0', 0],
    ['number', '1,5', 1.5],
    ['date', '03032031', '2031-03-03'],
  ]) {
    it(`takes "${keys}" as a ${kind}`, async () => {
      const view = await asking(prompt(kind));
      view.all('input')[0].focus();
      await type(keys);
      await view.click(view.button('Submit'));
      expect(view.requests).to.eql([['answer', 'q', answer]]);
    });
  }

  for (const [kind, keys] of [
    ['text', '  '],
    ['number', '1e'],
    ['date', '02302031'],
  ]) {
    it(`refuses "${keys}" as a ${kind}, with a reason`, async () => {
      const view = await asking(prompt(kind));
      const [input] = view.all('input');
      input.focus();
      await type(keys);
      await view.click(view.button('Submit'));
      expect(view.requests).to.eql([]);
      expect(input.validationMessage).to.not.equal('');
    });
  }

  it('answers one choice with its value', async () => {
    const view = await asking(prompt('single'));
    await view.click(view.button('Coffee'));
    expect(view.requests).to.eql([['answer', 'q', 'c']]);
  });

  it('answers several choices with their values', async () => {
    const view = await asking(prompt('multiple'));
    for (const label of view.all('label').slice(0, 2)) await view.click(label);
    await view.click(view.button('Submit'));
    expect(view.requests).to.eql([['answer', 'q', ['Tea', 'c']]]);
  });

  it('answers yes, no, or nothing when skipped', async () => {
    const view = await asking(prompt('confirm'));
    for (const name of ['Yes', 'No', 'Skip']) await view.click(view.button(name));
    expect(view.requests.map(([, , answer]) => answer)).to.eql([true, false, null]);
  });

  it('keeps what is typed in the others, and passes the focus on', async () => {
    const [first, second] = [prompt('text', 'a'), prompt('text', 'b')];
    const view = await asking(first, second);
    view.all('input')[1].focus();
    await type('later');
    view.all('input')[0].focus();
    await type('now');
    await press('Enter');
    await view.show({ prompts: [second] });
    await press('Tab');
    await press('Enter');
    expect(view.requests).to.eql([
      ['answer', 'a', 'now'],
      ['answer', 'b', 'later'],
    ]);
    await view.show({ prompts: [] });
    expect(view.focused === view.part('input')).to.be.true;
  });

  it('shows the first of many, not the last', async () => {
    const view = await asking(...['a', 'b', 'c', 'd'].map((id) => prompt('single', id)));
    await view.settle();
    const top = (name) => view.part(name).getBoundingClientRect().top;
    expect(top('question') - top('log')).to.be.within(0, 20);
  });

  it('stays in the transcript with its answer', async () => {
    const answers = [
      { question: 'Drink?', answer: ['c', 'Tea'] },
      { question: 'Sugar?', answer: null },
    ];
    const asked = call('success', {
      name: 'ask_user',
      arguments: { prompts: [prompt('multiple'), prompt('confirm')] },
      result: { status: 'success', content: JSON.stringify({ answers }) },
    });
    const view = await PanelHarness.mount({ messages: [reply('a', '', { calls: [asked] })] });
    expect(view.texts('[part=log]')).to.eql(['Drink? Coffee, Tea Sugar? Skipped']);
  });
});

describe('a typed number', () => {
  const inBoth = (typed) => ['en', 'de'].map((language) => readNumber(typed, language));

  it('is read with any marks and digits', () => {
    const spellings = ['-1234.5', ' −1,234.5 ', '- 1.234,50', '-1\u202f234,5', "-1'234.5"];
    for (const typed of [
      ...spellings,
      '－１２３４．５',
      '\u061c-١٬٢٣٤٫٥',
      '-۱۲۳۴.۵',
      '-1.2345E3',
    ]) {
      expect(inBoth(typed), typed).to.eql([-1234.5, -1234.5]);
    }
    const others = { '0,500': 0.5, ',5': 0.5, '7.': 7, '1,000,000': 1e6, '12,34,567': 1234567 };
    for (const [typed, number] of Object.entries(others)) {
      expect(inBoth(typed), typed).to.eql([number, number]);
    }
  });

  it('follows the language where it is a number both ways', () => {
    expect(inBoth('1,500')).to.eql([1500, 1.5]);
    expect(inBoth('1.500')).to.eql([1.5, 1500]);
  });

  it('is not guessed at', () => {
    for (const typed of [
      '',
      '-',
      '.',
      '1 5',
      '1,2,3',
      '3-4',
      '2 kg',
      '½',
      '10²',
      '0x10',
      '1e999',
    ]) {
      expect(inBoth(typed), typed).to.eql([undefined, undefined]);
    }
  });
});

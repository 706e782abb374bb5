import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bank, marina, pageOf, PRODUCTS, shop, TASKS, todo, travel } from './sites.js';
import { action, readOnly, text, visit } from './visitor.js';

const names = ({ calls }) => calls.map(([name]) => name);
const valuesOf = ({ options }) => options.map(({ value }) => value);

describe('the offline model asks', { concurrency: true }, () => {
  it('for what is missing, each in the kind that its schema suggests', async () => {
    const form = action('submit_claim', 'Submit a claim.', {
      summary: text,
      amount: { type: 'number' },
      happenedOn: { type: 'string', format: 'date' },
      urgent: { type: 'boolean' },
      level: { enum: [1, 2] },
      rooms: { type: 'array', items: { enum: ['hall', 'attic'] } },
      'note?': text,
    });
    const answers = ['Leak', 80.5, '2030-01-02', false, '2', ['attic']];
    const { prompts, calls } = await visit(pageOf([form]))('submit a claim', ...answers);
    assert.deepEqual(
      prompts.map(({ kind }) => kind),
      ['text', 'number', 'date', 'confirm', 'single', 'multiple'],
    );
    assert.deepEqual(calls[0][1], {
      summary: 'Leak',
      amount: 80.5,
      happenedOn: '2030-01-02',
      urgent: false,
      level: 2,
      rooms: ['attic'],
    });
  });

  it('only for what the message lacks, and reads a typed time', async () => {
    const { prompts, calls } = await visit(travel())('book a table for 3 tomorrow', '7 pm');
    assert.equal(prompts.length, 1);
    assert.deepEqual(calls, [['book_table', { date: '2030-03-07', time: '19:00', guests: 3 }]]);
  });

  it('for a day whose day and month could be swapped, and for no other', async () => {
    const booked = [['book_table', { date: '2030-05-04', time: '19:10', guests: 3 }]];
    for (const day of ['4/5', '04/05/2030', '4.5.2030']) {
      const message = `book a table for 3 on ${day} at 7:10pm`;
      const { prompts, calls } = await visit(travel())(message, '2030-05-04');
      assert.deepEqual([prompts.length, calls], [1, booked], day);
    }
    for (const day of ['13/5', '5/13', '5/5', '2030-05-04', '4 May']) {
      const { prompts, calls } = await visit(travel())(`book a table for 3 on ${day} at 7.10pm`);
      assert.deepEqual([prompts.length, calls.length], [0, 1], day);
    }
  });

  it('again for a value that the schema refuses, and gives up in the end', async () => {
    const say = visit(travel());
    const mended = await say('book a table for 50 tomorrow at 8pm', 6);
    assert.match(mended.reply, /“50” does not fit “guests”/);
    assert.match(mended.prompts[0].question, /at most 8/);
    assert.equal(mended.calls[0][1].guests, 6);

    const stubborn = await say('book a table for 50 tomorrow at 8pm', 40, 30, 20);
    assert.deepEqual(stubborn.calls, []);
    assert.match(stubborn.reply, /“20” does not fit “guests”\. I did nothing/);
  });

  it('which of several things was meant, offering only those', async () => {
    const { prompts, calls } = await visit(shop({ products: PRODUCTS }))(
      'add a linen shirt',
      'TS-200',
    );
    assert.deepEqual(valuesOf(prompts[0]), ['TS-100', 'TS-200']);
    assert.match(prompts[0].options[0].label, /Red linen shirt/);
    assert.deepEqual(calls, [['add_to_cart', { sku: 'TS-200' }]]);
  });

  it('rather than guess at part of a request', async () => {
    for (const [page, said] of [
      [todo(), 'complete tasks 1 and 3'],
      [shop({ products: PRODUCTS }), 'remove everything except the mug'],
      [marina('RN-502'), 'pay with PayPal'],
    ] as const) {
      const { prompts } = await visit(page)(said);
      assert.deepEqual(
        prompts.map(({ kind }) => kind),
        ['single'],
        said,
      );
    }
  });

  it('which of two equal actions was meant', async () => {
    const page = pageOf([
      action('export_csv', 'Export as CSV.'),
      action('export_pdf', 'Export as PDF.'),
    ]);
    const { prompts, calls } = await visit(page)('download it', 'export_pdf');
    assert.deepEqual(valuesOf(prompts[0]), ['export_csv', 'export_pdf']);
    assert.deepEqual(calls, [['export_pdf', {}]]);
  });

  it('what to edit, and sends only what was answered', async () => {
    const { calls } = await visit(bank())('update my profile', null, ' a@example.com ', null);
    assert.deepEqual(calls, [['update_profile', { email: 'a@example.com' }]]);
  });

  it('and runs nothing when a needed answer is skipped', async () => {
    const { calls, reply } = await visit(bank())(
      'transfer 5 from savings, then freeze my card',
      null,
    );
    assert.deepEqual(calls, []);
    assert.match(reply, /did not run \*\*Transfer money\*\*.*“to”/);
    assert.match(reply, /did not go on to “freeze my card”/);
  });

  it('and takes the next message as the answer to a form that was left open', async () => {
    const say = visit(marina('RN-501'));
    assert.deepEqual((await say('reschedule it')).calls, []);
    assert.deepEqual((await say('12 May')).calls, [['reschedule_rental', { start: '2030-05-12' }]]);
  });

  it('through the $refs, unions and nested objects that schema libraries write', async () => {
    const address = {
      type: 'object',
      properties: { city: text, floor: { anyOf: [{ type: 'integer' }, { type: 'null' }] } },
      required: ['city', 'floor'],
    };
    const ship = action('ship_parcel', 'Ship the parcel.', {
      address: { $ref: '#/$defs/address' },
      speed: { enum: ['slow', 'fast'], default: 'slow' },
    });
    Object.assign(ship.parameters, { $defs: { address } });
    const { prompts, calls } = await visit(pageOf([ship]))('ship the parcel to Ghent', 4);
    assert.equal(prompts[0].kind, 'number');
    assert.deepEqual(calls[0][1], { address: { city: 'Ghent', floor: 4 }, speed: 'slow' });
  });
});

describe('the offline model finds what "it" means', { concurrency: true }, () => {
  it('in the context', async () => {
    for (const context of [
      { selectedTask: TASKS[2] },
      { selected: 3 },
      { taskId: 3 },
      { page: { path: '/tasks/3' } },
    ]) {
      const { calls } = await visit(todo({ user: { id: 9 }, ...context }))('delete this one');
      assert.deepEqual(calls, [['delete_task', { id: 3 }]], JSON.stringify(context));
    }
  });

  it('in an earlier call or result', async () => {
    const say = visit(todo());
    await say('list my tasks');
    assert.deepEqual((await say('complete the third one')).calls, [['complete_task', { id: 3 }]]);
    assert.deepEqual((await say('now delete it')).calls, [['delete_task', { id: 3 }]]);
  });

  it('by listing first, when it knows of nothing', async () => {
    const { calls } = await visit(todo())('delete the passport task');
    assert.deepEqual(calls, [
      ['list_tasks', {}],
      ['delete_task', { id: 2 }],
    ]);
  });

  it('but takes neither the user nor the selection for something else', async () => {
    for (const [context, said] of [
      [{ user: { id: 9 } }, 'delete it'],
      [{ selectedTask: TASKS[0] }, 'delete the dentist task'],
      [{ selectedTask: TASKS[0] }, 'delete that dentist task'],
    ] as const) {
      const seen = await visit(todo(context))(said);
      assert.deepEqual(names(seen), ['list_tasks'], said);
      assert.deepEqual(valuesOf(seen.prompts[0]), ['1', '2', '3']);
    }
  });
});

describe('the offline model works through a request', { concurrency: true }, () => {
  it('page by page, against the actions of each', async () => {
    const { calls } = await visit(marina('boats'))(
      'Choose Kittiwake, then set the dates to next Friday for 3 nights, then confirm the hire',
    );
    assert.deepEqual(calls, [
      ['choose_boat', { boat: 'Kittiwake' }],
      ['set_dates', { start: '2030-03-15', nights: 3 }],
      ['confirm_hire', {}],
    ]);
  });

  it('however its parts are joined', async () => {
    for (const said of [
      'Open Little Tern and pay it with Visa. After that, cancel it',
      'first open RN-502; pay with visa and then cancel it, thanks',
      '1. open 502\n2. pay by Visa\n3. cancel it',
    ]) {
      assert.deepEqual(
        names(await visit(marina())(said)),
        ['open_rental', 'pay_rental', 'cancel_rental'],
        said,
      );
    }
  });

  it('by opening the thing whose page has the action', async () => {
    const { calls } = await visit(marina())('move Grey Heron to 2 April');
    assert.deepEqual(calls, [
      ['open_rental', { reference: 'RN-501' }],
      ['reschedule_rental', { start: '2030-04-02' }],
    ]);
  });

  it('by opening a thing that was only described', async () => {
    for (const said of [
      'cancel the second rental',
      'cancel the last one',
      'cancel the unpaid one',
    ]) {
      const { calls } = await visit(marina())(said);
      assert.deepEqual(
        calls,
        [
          ['open_rental', { reference: 'RN-502' }],
          ['cancel_rental', {}],
        ],
        said,
      );
    }
  });

  it('by following the pages that promise what was asked', async () => {
    const seen = await visit(marina())('book Kittiwake for 2 nights from 3 May');
    assert.deepEqual(names(seen), ['start_hire', 'choose_boat', 'set_dates', 'confirm_hire']);
  });

  it('by asking once which thing to open', async () => {
    const seen = await visit(marina())('cancel a rental', 'RN-502');
    assert.deepEqual(names(seen), ['open_rental', 'cancel_rental']);
    assert.equal(seen.prompts.length, 1);
  });

  it('by leaving the open thing when another is named', async () => {
    for (const said of [
      'cancel rental RN-501',
      'cancel the Grey Heron rental',
      'cancel 501',
      'cancel the grey heron rental',
    ]) {
      const { calls } = await visit(marina('RN-502'))(said);
      assert.deepEqual(
        calls,
        [
          ['back_to_rentals', {}],
          ['open_rental', { reference: 'RN-501' }],
          ['cancel_rental', {}],
        ],
        said,
      );
    }
  });

  it('as far as the pages go, and says so', async () => {
    const seen = await visit(marina())('refund RN-501');
    assert.deepEqual(names(seen), ['open_rental']);
    assert.match(seen.reply, /as far as I can take “refund RN-501”/);
  });

  for (const [result, words] of [
    [{ status: 'denied', content: '' }, /was not allowed, so it did not run/],
    [{ status: 'error', content: 'Card *blocked*' }, /failed\. Card \\\*blocked\\\*/],
    [{ status: 'unknown', content: '' }, /do not know whether it took effect/],
    [{ status: 'cancelled', content: '' }, /was stopped before it ran/],
    [{ ok: false, reason: 'No funds' }, /failed\.[^]*No funds/],
  ] as const) {
    it(`and stops at ${JSON.stringify(result)}`, async () => {
      const page = pageOf([
        action('pay_bill', 'Pay the bill.', {}, () => result),
        readOnly('open_receipt', 'Open the receipt.'),
      ]);
      const seen = await visit(page)('pay the bill, then open the receipt');
      assert.deepEqual(names(seen), ['pay_bill']);
      assert.match(seen.reply, words);
      assert.match(seen.reply, /did not go on to “open the receipt”/);
      assert.doesNotMatch(seen.reply, /done/);
    });
  }
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bank, marina, PRODUCTS, shop, todo, travel } from './sites.js';
import { visit } from './visitor.js';

/** Each row: what the visitor says, and then the one call that it should make, if any. */
function understands(site, page, rows) {
  describe(`the offline model on ${site}`, { concurrency: true }, () => {
    for (const [said, name, args = {}] of rows) {
      it(said, async () => {
        const { calls, prompts } = await visit(page())(said);
        assert.deepEqual({ calls, prompts }, { calls: name ? [[name, args]] : [], prompts: [] });
      });
    }
  });
}

understands('a shop', () => shop({ products: PRODUCTS }), [
  ['search for linen shirts', 'search_products', { query: 'linen shirts' }],
  ['Find mugs under $20', 'search_products', { query: 'mugs', maxPrice: 20 }],
  [
    'look for "2 in 1 shampoo" in stock',
    'search_products',
    { query: '2 in 1 shampoo', inStock: true },
  ],
  ['Do you have any wool socks?', 'search_products', { query: 'wool socks' }],
  ["I'm looking for a teapot", 'search_products', { query: 'teapot' }],
  ["What's in my basket?", 'get_cart'],
  ['cart', 'get_cart'],
  ['show me shirts', 'search_products', { query: 'shirts' }],
  ['do not add the mug but add the red shirt', 'add_to_cart', { sku: 'TS-100' }],
  ['add TS-100 to my cart', 'add_to_cart', { sku: 'TS-100' }],
  ['  ADD   ts100  TO CART!! ', 'add_to_cart', { sku: 'TS-100' }],
  ['put two enamel mugs in the bag', 'add_to_cart', { sku: 'MG-7', quantity: 2 }],
  [
    'Could you add the blue one in extra large?',
    'add_to_cart',
    { sku: 'TS-200', size: 'extra_large' },
  ],
  ['add 3 of the second one, size M', 'add_to_cart', { sku: 'TS-200', quantity: 3, size: 'M' }],
  ['remove the mug', 'remove_from_cart', { sku: 'MG-7' }],
  ['use voucher SPRING20', 'apply_coupon', { code: 'SPRING20' }],
  ['apply the discount code "ten off"', 'apply_coupon', { code: 'ten off' }],
  ['check out', 'checkout'],
  ['I want to pay', 'checkout'],
  ['Where is order #8841?', 'order_status', { orderId: 8841 }],
  ['subscribe with a.b+c@example.com.', 'subscribe_newsletter', { email: 'a.b+c@example.com' }],
  [
    'sign me up for the newsletter: me@example.com',
    'subscribe_newsletter',
    { email: 'me@example.com' },
  ],
  ["What's the weather in Paris?"],
  ['delete my account'],
  ["don't check out"],
]);

understands('a task list', todo, [
  ['show my todos', 'list_tasks'],
  ['which tasks are done?', 'list_tasks', { status: 'done' }],
  ['What tasks do I have', 'list_tasks'],
  ['add a task to buy milk', 'create_task', { title: 'buy milk' }],
  [
    'Remind me to call the vet tomorrow',
    'create_task',
    { title: 'call the vet', dueDate: '2030-03-07' },
  ],
  [
    'new high priority task called Fix the roof, due 14 March',
    'create_task',
    { title: 'Fix the roof', dueDate: '2030-03-14', priority: 'high' },
  ],
  [
    'create task "Pay 3 bills, then rest on Friday"',
    'create_task',
    { title: 'Pay 3 bills, then rest on Friday' },
  ],
  ['add task: salt and pepper', 'create_task', { title: 'salt and pepper' }],
  ['mark task 3 as done', 'complete_task', { id: 3 }],
  ['finish #12', 'complete_task', { id: 12 }],
  ['remove task 2', 'delete_task', { id: 2 }],
  ['delte task 2', 'delete_task', { id: 2 }],
  ['assign task 3 to Noor', 'assign_task', { id: 3, assignee: 'Noor' }],
  ['archive tasks 1, 2 and 3', 'archive_tasks', { ids: [1, 2, 3] }],
  ['Did I delete task 2?', 'list_tasks'],
  ['delete my account'],
]);

understands('a bank', bank, [
  ['How much is in my savings?', 'get_balance', { account: 'savings' }],
  ['checking balance', 'get_balance', { account: 'checking' }],
  [
    'transactions from 2030-01-05 to 2030-02-01',
    'list_transactions',
    { startDate: '2030-01-05', endDate: '2030-02-01' },
  ],
  ['show transactions since January 5', 'list_transactions', { startDate: '2030-01-05' }],
  [
    'move $1,250.50 from savings to checking',
    'transfer_money',
    { from: 'savings', to: 'checking', amount: 1250.5 },
  ],
  [
    'send 12,50 to my savings from checking',
    'transfer_money',
    { from: 'checking', to: 'savings', amount: 12.5 },
  ],
  ['please freeze my card', 'freeze_card'],
  ['dark mode please', 'set_theme', { theme: 'dark' }],
  ['switch to the light theme', 'set_theme', { theme: 'light' }],
  ['turn off dark mode', 'set_theme', { theme: 'light' }],
  ['turn off notifications', 'set_notifications', { enabled: false }],
  ['enable alerts', 'set_notifications', { enabled: true }],
  ['change my email to new@example.com', 'update_profile', { email: 'new@example.com' }],
  ['set my name to Zoë Ångström', 'update_profile', { name: 'Zoë Ångström' }],
  ['update my phone to +44 20 7946 0000', 'update_profile', { phone: '+44 20 7946 0000' }],
  [
    'message support saying my card is lost, cancel it and send another',
    'contact_support',
    { message: 'my card is lost, cancel it and send another' },
  ],
  ['take me to settings', 'navigate', { page: 'settings' }],
  ['unfreeze my card'],
]);

understands('a travel site', travel, [
  [
    'find flights from New York to São Paulo on 3 April for 2 people',
    'search_flights',
    { origin: 'New York', destination: 'São Paulo', date: '2030-04-03', passengers: 2 },
  ],
  [
    'hotels in Lisbon March 10-14',
    'search_hotels',
    { city: 'Lisbon', checkIn: '2030-03-10', checkOut: '2030-03-14' },
  ],
  [
    'Book a table for 4 on Friday at 7:30pm',
    'book_table',
    { date: '2030-03-08', time: '19:30', guests: 4 },
  ],
  [
    'reserve an outdoor table tomorrow at noon for two',
    'book_table',
    { date: '2030-03-07', time: '12:00', guests: 2, outdoor: true },
  ],
  [
    'book a table for 2 on 5 January at 8pm, not outdoor',
    'book_table',
    { date: '2031-01-05', time: '20:00', guests: 2, outdoor: false },
  ],
]);

understands('a list of rentals', marina, [
  ['Show my rentals', 'list_rentals'],
  ['show rental 502', 'open_rental', { reference: 'RN-502' }],
  ['open rn 501', 'open_rental', { reference: 'RN-501' }],
  ['Open Little Tern', 'open_rental', { reference: 'RN-502' }],
  ['open the last one', 'open_rental', { reference: 'RN-502' }],
  ['highlight the unpaid rental', 'highlight_rental', { reference: 'RN-502' }],
  ['Where is the Grey Heron?', 'highlight_rental', { reference: 'RN-501' }],
]);

understands('one rental', () => marina('RN-502'), [
  ['move it to next Friday', 'reschedule_rental', { start: '2030-03-15' }],
  ['change the date from March 9 to March 20', 'reschedule_rental', { start: '2030-03-20' }],
  ['make a payment with my visa', 'pay_rental', { card: 'Visa' }],
  ['Cancel this rental', 'cancel_rental'],
  ['cancel RN-502', 'cancel_rental'],
  [
    'cancel Little Tern because the forecast is bad',
    'cancel_rental',
    { reason: 'the forecast is bad' },
  ],
  ['go back', 'back_to_rentals'],
  ['How do I cancel?'],
  ['cancel my subscription'],
]);

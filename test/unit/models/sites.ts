import { action, readOnly, text } from './visitor.js';

const oneOf = (...values) => ({ type: 'string', enum: values });
const date = { type: 'string', format: 'date' };
const email = { type: 'string', format: 'email' };
const whole = (minimum, maximum) => ({ type: 'integer', minimum, maximum });

export const pageOf = (actions, context = {}) => ({
  actions: () => actions,
  context: () => context,
});

export const PRODUCTS = [
  { sku: 'TS-100', name: 'Red linen shirt', price: 40 },
  { sku: 'TS-200', name: 'Blue linen shirt', price: 45 },
  { sku: 'MG-7', name: 'Enamel mug', price: 12 },
];

export const shop = (context = {}) =>
  pageOf(
    [
      readOnly(
        'search_products',
        'Search the catalogue.',
        { query: text, 'maxPrice?': { type: 'number' }, 'inStock?': { type: 'boolean' } },
        () => PRODUCTS,
      ),
      readOnly('get_cart', 'Show what is in the cart.', {}, () => ({
        total: 12,
        lines: [PRODUCTS[2]],
      })),
      action('add_to_cart', 'Add a product to the cart.', {
        sku: text,
        'quantity?': whole(1, 9),
        'size?': oneOf('S', 'M', 'large', 'extra_large'),
      }),
      action('remove_from_cart', 'Remove a product from the cart.', { sku: text }),
      action('apply_coupon', 'Apply a discount code.', { code: text }),
      action('checkout', 'Pay for the cart and place the order.'),
      readOnly('order_status', 'Tells where an order is.', { orderId: { type: 'integer' } }),
      action('subscribe_newsletter', 'Sign up for the newsletter.', { email }),
    ],
    context,
  );

export const TASKS = [
  { id: 1, title: 'Water the ferns', done: false },
  { id: 2, title: 'Renew passport', done: true },
  { id: 3, title: 'Water the lawn', done: false },
];

const id = { type: 'integer' };

export const todo = (context = {}) =>
  pageOf(
    [
      readOnly('list_tasks', 'Lists the tasks.', { 'status?': oneOf('open', 'done') }, () => TASKS),
      action('create_task', 'Creates a task.', {
        title: text,
        'dueDate?': date,
        'priority?': oneOf('low', 'high'),
      }),
      action('complete_task', 'Marks a task as done.', { id }),
      action('delete_task', 'Deletes a task for good.', { id }),
      action('assign_task', 'Assigns a task to a colleague.', { id, assignee: text }),
      action('archive_tasks', 'Archives several tasks.', { ids: { type: 'array', items: id } }),
    ],
    context,
  );

const account = oneOf('checking', 'savings');

export const bank = () =>
  pageOf([
    readOnly('get_balance', 'How much money an account holds.', { account }),
    readOnly('list_transactions', 'Recent payments in and out.', {
      'startDate?': date,
      'endDate?': date,
    }),
    action('transfer_money', 'Move money between accounts.', {
      from: account,
      to: account,
      amount: { type: 'number', minimum: 0.01 },
    }),
    action('freeze_card', 'Freeze the debit card.'),
    action('set_theme', 'Change how the site looks.', { theme: oneOf('light', 'dark') }),
    action('set_notifications', 'Turn alerts on or off.', { enabled: { type: 'boolean' } }),
    action('update_profile', 'Edit the contact details.', {
      'name?': text,
      'email?': email,
      'phone?': text,
    }),
    action('contact_support', 'Send a message to the support team.', { message: text }),
    readOnly('navigate', 'Go to a part of the site.', { page: oneOf('home', 'cards', 'settings') }),
  ]);

export const travel = () =>
  pageOf([
    readOnly('search_flights', 'Find flights.', {
      origin: text,
      destination: text,
      date,
      'passengers?': whole(1, 9),
    }),
    readOnly('search_hotels', 'Find hotels.', { city: text, checkIn: date, checkOut: date }),
    action('book_table', 'Reserve a table at the restaurant.', {
      date,
      time: { ...text, pattern: '^\\d\\d:\\d\\d$' },
      guests: whole(1, 8),
      'outdoor?': { type: 'boolean' },
    }),
  ]);

const RENTALS = [
  { reference: 'RN-501', boat: 'Grey Heron', status: 'Paid' },
  { reference: 'RN-502', boat: 'Little Tern', status: 'Unpaid' },
];

/** Its actions change with the view: a list, one rental, and three pages that make a new one. */
export function marina(view = 'list') {
  const goTo = (next) => {
    view = next;
    return `Now on ${next}.`;
  };
  const reference = { oneOf: RENTALS.map((row) => ({ const: row.reference, title: row.boat })) };
  const rental = () => RENTALS.find((row) => row.reference === view);
  const views = {
    list: [
      readOnly('list_rentals', "List the visitor's rentals.", {}, () => RENTALS),
      readOnly(
        'open_rental',
        'Open one rental, where it can be moved or cancelled.',
        { reference },
        (args) => goTo(args.reference),
      ),
      readOnly('highlight_rental', 'Point out one rental on the screen.', { reference }),
      readOnly('start_hire', 'Go to the page where the visitor can book a boat.', {}, () =>
        goTo('boats'),
      ),
    ],
    boats: [
      readOnly(
        'choose_boat',
        'Choose the boat to book.',
        { boat: oneOf('Grey Heron', 'Kittiwake') },
        () => goTo('dates'),
      ),
    ],
    dates: [
      readOnly(
        'set_dates',
        'Set the dates and the crew.',
        { start: date, nights: whole(1, 21), 'guests?': whole(1, 6) },
        () => goTo('review'),
      ),
    ],
    review: [action('confirm_hire', 'Confirm the hire, which books the boat.')],
  };
  const rentalView = [
    action('reschedule_rental', 'Move this rental to another date.', { start: date }),
    action('pay_rental', 'Pay the balance.', { card: oneOf('Visa', 'Mastercard') }),
    action('cancel_rental', 'Cancel this rental.', { 'reason?': text }),
    readOnly('back_to_rentals', 'Go back to the list.', {}, () => goTo('list')),
  ];
  return {
    actions: () => views[view] ?? rentalView,
    context: () => (view === 'list' ? { rentals: RENTALS } : { rental: rental() ?? null }),
  };
}

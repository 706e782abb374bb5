import { expect } from 'chai';
import { Activity, Component, createElement, Suspense, use } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { z } from 'zod';
import { collectActions, collectContexts } from '../../../src/registry/collect.js';
import { onClientToolsChange } from '../../../src/registry/index.js';
import { useClientAction, useClientContext } from '../../../src/registry/react.js';

const CALL = { signal: new AbortController().signal, callId: 'call_1' };

function Action({ of }) {
  useClientAction(of);
  return null;
}

function Context({ name, value }) {
  useClientContext(name, value);
  return null;
}

const action = (fields = {}, key = 'only') => {
  const of = { name: 'pay', description: 'Pays.', execute: () => 'paid', ...fields };
  return createElement(Action, { key, of });
};
const context = (name, value, key = 'only') => createElement(Context, { key, name, value });

const offered = () => collectActions().actions;
const names = () => offered().map(({ name }) => name);

describe('the React hooks', () => {
  let root, changes, unsubscribe;
  const render = (...children) => flushSync(() => root.render(children));

  beforeEach(() => {
    root = createRoot(document.createElement('div'), { onCaughtError() {} });
    changes = 0;
    unsubscribe = onClientToolsChange(() => changes++);
  });

  afterEach(() => {
    root.unmount();
    unsubscribe();
    expect([names(), collectContexts().values]).to.deep.equal([[], {}]);
  });

  it('run the newest functions, and register an inline descriptor once', () => {
    const paying = (total) =>
      action({
        inputSchema: { type: 'object', properties: { tip: { type: 'number' } } },
        annotations: { readOnlyHint: false },
        summary: ({ tip }) => `Pay ${total + tip}.`,
        execute: ({ tip }, { callId }) => [total + tip, callId],
        anotherFunction: (unit) => total + unit,
      });
    render(paying(10));
    const [collectedEarly] = offered();
    render(paying(20));

    expect(collectedEarly.summary({ tip: 1 })).to.equal('Pay 21.');
    expect(collectedEarly.execute({ tip: 1 }, CALL)).to.deep.equal([21, 'call_1']);
    const entry = (window as any).__APPILOT_WEBMCP__.tools.get('pay');
    expect(entry.anotherFunction(' euros')).to.equal('20 euros');
    expect(changes).to.equal(1);
  });

  it('register an inline zod schema once, and run its newest refinement', async () => {
    const within = (balance) => {
      const amount = z.number().refine((asked) => asked <= balance, `Over ${balance}`);
      return action({ inputSchema: z.object({ amount, note: z.string().default('none') }) });
    };
    render(within(5));
    expect(await offered()[0].check({ amount: 7 })).to.deep.equal({ problem: 'amount: Over 5' });
    render(within(9));
    const { value } = (await offered()[0].check({ amount: 7 })) as any;
    expect(value).to.deep.equal({ amount: 7, note: 'none' });
    expect(offered()[0].schema.required).to.deep.equal(['amount']);
    expect(changes).to.equal(1);
  });

  for (const [field, changed, read, expected] of [
    ['description', 'Pays now.', (pay) => pay.description, 'Pays now.'],
    ['title', 'Check out', (pay) => pay.title, 'Check out'],
    ['priority', 3, (pay) => pay.priority, 3],
    ['annotations', { readOnlyHint: true }, (pay) => pay.readOnly, true],
    ['inputSchema', z.object({ id: z.string() }), (pay) => pay.schema.required, ['id']],
    ['summary', () => 'Pay it.', (pay) => pay.summary({}), 'Pay it.'],
  ] as any) {
    it(`register again, in the same place, when ${field} changes`, () => {
      const other = action({ name: 'other' }, 'other');
      render(action(), other);
      render(action({ [field]: changed }), other);
      expect(read(offered()[0])).to.deep.equal(expected);
      expect([names(), changes]).to.deep.equal([['pay', 'other'], 3]);
    });
  }

  it('never run a new handler under an old declaration or name', () => {
    render(action({ annotations: { readOnlyHint: true }, execute: () => 'looked' }));
    const [readOnly] = offered();
    render(action());
    const [mutating] = offered();
    render(action({ name: 'refund', execute: () => 'refunded' }));

    expect(names()).to.deep.equal(['refund']);
    const results = [readOnly, mutating, ...offered()].map(({ execute }) => execute({}, CALL));
    expect(results).to.deep.equal(['looked', 'paid', 'refunded']);
  });

  it('give a name to the last to mount, and hand it back afterwards', () => {
    const page = (text) => [
      action({ description: text, execute: () => text }, 'page'),
      context('view', text, 'page view'),
    ];
    const modal = [action({ execute: () => 'modal' }, 'modal'), context('view', 'modal', 'view')];
    const seen = () => [offered()[0].execute({}, CALL), collectContexts().values.view];
    render(...page('first'));
    render(...page('first'), ...modal);
    render(...page('second'), ...modal);
    expect(seen()).to.deep.equal(['modal', 'modal']);
    render(...page('second'));
    expect(seen()).to.deep.equal(['second', 'second']);
  });

  it('take a descriptor that is an instance of a class', () => {
    class Pay {
      name = 'pay';
      description = 'Pays.';
      #receipt = 'R-1';
      execute() {
        return this.#receipt;
      }
    }
    render(createElement(Action, { key: 'only', of: new Pay() }));
    expect(offered()[0].execute({}, CALL)).to.equal('R-1');
  });

  it('show the newest value under the newest key', () => {
    render(context('cart', { total: 1 }));
    render(context('cart', { total: 2 }));
    expect(collectContexts().values).to.deep.equal({ cart: { total: 2 } });
    render(context('basket', 0));
    expect(collectContexts().values).to.deep.equal({ basket: 0 });
    render(context('basket', undefined));
    expect(collectContexts()).to.deep.equal({ values: {}, failures: [] });
  });

  it('withdraw the action of a hidden Activity, and offer it again', () => {
    const activity = (mode) => createElement(Activity, { key: 'tab', mode, children: action() });
    render(activity('visible'));
    render(activity('hidden'));
    expect(names()).to.deep.equal([]);
    render(activity('visible'));
    expect(names()).to.deep.equal(['pay']);
  });

  it('keep an action through a fallback, and take nothing from a render that never commits', () => {
    const never = new Promise<null>(() => {});
    const Loading = () => use(never);
    const suspense = (...children) => createElement(Suspense, { key: 'view' }, children);
    render(suspense(action()));
    render(suspense(action({ execute: () => 'unseen' }), createElement(Loading, { key: 'data' })));
    expect([offered()[0].execute({}, CALL), changes]).to.deep.equal(['paid', 1]);
  });

  it("throw a bad field's name to the error boundary", () => {
    let caught;
    class Boundary extends Component<any> {
      static getDerivedStateFromError = (error) => ({ error: (caught = error) });
      override state = { error: null };
      override render = () => (this.state.error ? null : this.props.children);
    }
    render(createElement(Boundary, { key: 'action' }, action({ name: 'Pay now' })));
    expect(caught).to.be.instanceOf(TypeError).with.property('message').that.contains('"name"');
    render(createElement(Boundary, { key: 'context' }, context('', 1)));
    expect(caught.message).to.contain('"key"');
  });
});

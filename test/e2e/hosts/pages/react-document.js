// React owns the whole document, as it does under Next.js and React Router.
import { createElement as h } from 'react';
import { flushSync } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';

const page = (text) =>
  h('html', { lang: 'en' }, h('head', null), h('body', null, h('main', { key: text }, text)));

let root;
export const complaints = [];

export function hydrate(text) {
  root = hydrateRoot(document, page(text), {
    onRecoverableError: (error) => complaints.push(error.message),
  });
}

export const render = (text) => flushSync(() => root.render(page(text)));

// Each chat that is measured: its page, and how to use it. The functions run in that page.
import { WIDGET_KEY } from '../support/wire-page.js';

interface Addresses {
  gateway: string;
  model: string;
}

export interface Contender {
  name: string;
  body: (addresses: Addresses) => string;
  /** Matches once the chat can be used. */
  ready: string;
  /** An expression that sends a message. */
  send?: string;
  /** An expression for the element that holds the transcript. */
  log?: string;
}

const module = (code: string) => `<script type="module">${code}</script>`;

export const WIDGET = `document.querySelector('appilot-widget')`;

export const appilot = (attributes = 'data-open'): Contender => ({
  name: 'Appilot',
  body: ({ gateway }) =>
    `<script async src="${gateway}/widget.js" data-widget-key="${WIDGET_KEY}" ${attributes}></script>`,
  ready: attributes ? '[part~=header]:has-text("Online")' : '[part~=launcher]',
  send: `${WIDGET}.send('Go')`,
  log: `${WIDGET}.shadowRoot.querySelector('appilot-panel').shadowRoot.querySelector('[part~=log]')`,
});

/** The others get the size and type of Appilot's panel. */
const BOX = 'width: 400px; height: 680px; font: 15px/1.5 system-ui';

export const plain: Contender = {
  name: 'Plain text',
  body: ({ model }) =>
    `<div id="log" style="${BOX}; overflow: auto; white-space: pre-wrap"></div>
    ${module(`import { send } from '/pages/plain.js'; window.send = () => send('${model}/plain');`)}`,
  ready: '#log',
  send: 'send()',
  log: `document.querySelector('#log')`,
};

export const deepChat = (partialRender = false): Contender => ({
  name: partialRender ? 'Deep Chat, partialRender' : 'Deep Chat',
  body: ({ model }) =>
    module(`import '/peers/node_modules/deep-chat/dist/deepChat.bundle.js';
      window.mount = (history) => {
        const connect = { url: '${model}/deep-chat', stream: ${partialRender ? '{ partialRender: true }' : true} };
        window.chat = Object.assign(document.createElement('deep-chat'), { connect, history });
        chat.style.cssText = '${BOX}';
        document.body.replaceChildren(chat);
      };
      mount();`),
  ready: '#text-input',
  send: `chat.submitUserMessage({ text: 'Go' })`,
  log: `chat.shadowRoot.querySelector('#messages')`,
});

export const n8n: Contender = {
  name: 'n8n chat',
  body: ({ model }) =>
    `<link rel="stylesheet" href="/peers/node_modules/@n8n/chat/dist/style.css">
    <div id="n8n-chat" style="${BOX}"></div>
    ${module(`import { createChat } from '/peers/node_modules/@n8n/chat/dist/chat.bundle.es.js';
      createChat({ webhookUrl: '${model}/n8n', mode: 'fullscreen', enableStreaming: true, loadPreviousSession: false });`)}`,
  ready: 'textarea',
  send: `{
    const input = document.querySelector('textarea');
    input.value = 'Go';
    input.dispatchEvent(new Event('input'));
    setTimeout(() => document.querySelector('.chat-input-send-button').click());
  }`,
  log: `document.querySelector('.chat-body')`,
};

// These three need their own servers to answer, so only their code is weighed.

export const typebot: Contender = {
  name: 'Typebot',
  body: ({ model }) =>
    module(`import Typebot from '/peers/node_modules/@typebot.io/js/dist/web.js';
      Typebot.initBubble({ typebot: 'bench', apiHost: '${model}' });`),
  ready: 'typebot-bubble button',
};

export const flowise: Contender = {
  name: 'Flowise',
  body: ({ model }) =>
    module(`import Chatbot from '/peers/node_modules/flowise-embed/dist/web.js';
      Chatbot.init({ chatflowid: 'bench', apiHost: '${model}' });`),
  ready: 'flowise-chatbot button',
};

export const copilotKit: Contender = {
  name: 'CopilotKit',
  body: () =>
    `<link rel="stylesheet" href="/peers/node_modules/.copilotkit/copilotkit.css"><div id="root"></div>
    <script type="module" src="/peers/node_modules/.copilotkit/copilotkit.js"></script>`,
  ready: 'textarea',
};

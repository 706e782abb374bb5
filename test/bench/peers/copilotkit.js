// CopilotKit has no script tag, so this is the smallest app that shows its chat.
import { CopilotKit } from '@copilotkit/react-core';
import { CopilotChat } from '@copilotkit/react-ui';
import '@copilotkit/react-ui/styles.css';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

const settings = { runtimeUrl: '/copilotkit', enableInspector: false, showDevConsole: false };
const app = createElement(CopilotKit, settings, createElement(CopilotChat));
createRoot(document.querySelector('#root')).render(app);

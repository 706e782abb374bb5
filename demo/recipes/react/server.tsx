import { renderToString } from 'react-dom/server';
import { App } from './app.js';

export const renderPage = () => `<!doctype html>
<html lang="en">
  <title>Coffee</title>
  <div id="root">${renderToString(<App />)}</div>
  <script type="module" src="/client.js"></script>
</html>`;

import { html } from 'hono/html';
import type { Page } from './layout.js';

export const problemPage = (message: string): Page => ({
  title: 'That did not work',
  content: html`
    <h1>That did not work</h1>
    <p class="lead">${message}</p>
    <p><a href="/book">Book a stay</a> or <a href="/">see your bookings</a>.</p>
  `,
});

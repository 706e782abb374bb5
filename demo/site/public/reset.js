import { post } from './post.js';

document.getElementById('reset').addEventListener('click', () => {
  // A session that has ended is refused, and then the new page starts a fresh one anyway.
  post('/reset').finally(() => location.assign('/'));
});

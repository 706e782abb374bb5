// The least that a chat can do: one text node, extended once a frame, pinned to the bottom.
export async function send(url) {
  const log = document.querySelector('#log');
  const node = log.appendChild(new Text());
  let pending = '';

  function draw() {
    node.appendData(pending);
    pending = '';
    log.scrollTop = log.scrollHeight;
  }

  const response = await fetch(url, { method: 'POST' });
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    if (!pending) requestAnimationFrame(draw);
    pending += chunk;
  }
}

import { expect } from 'chai';

function reportFrom(host: string): Promise<any> {
  const frame = document.createElement('iframe');
  frame.src = `http://${host}:${location.port}/test/browser/registry/frame.html`;
  document.body.append(frame);
  return new Promise((resolve) => {
    window.addEventListener('message', ({ source, data }) => {
      if (source === frame.contentWindow) resolve(data);
    });
  }).finally(() => frame.remove());
}

describe('where actions and context work', () => {
  const working = { localhost: true, 'shop.localhost': true, 'shop.lvh.me': false };

  for (const [host, secure] of Object.entries(working)) {
    it(`registers and collects on ${host}`, async () => {
      expect(await reportFrom(host)).to.deep.equal({
        secure,
        madeRegistry: true,
        actions: ['bundled', 'raw'],
        context: { bundled: 1, raw: 2 },
        warnings: [],
      });
    });
  }

  for (const host of ['shop.test', 'shop.lvh.me.test', 'localhost.test']) {
    it(`does neither over plain HTTP on ${host}, and warns once`, async () => {
      const { warnings, ...report } = await reportFrom(host);
      expect(report).to.deep.equal({
        secure: false,
        madeRegistry: false,
        actions: [],
        context: {},
      });
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.contain('HTTPS');
    });
  }
});

// Compiled beside the recipes, against the installed package, and never run.
import { useClientAction } from 'appilot/react';
import type { AppilotWidget } from 'appilot/widget';
import { z } from 'zod';

const booking = { name: 'book', description: 'Books.', inputSchema: z.object({ nights: z.int() }) };

export function Uses() {
  useClientAction({ ...booking, execute: ({ nights }) => nights.toFixed() });
  // @ts-expect-error The schema gives a number.
  useClientAction({ ...booking, execute: ({ nights }) => nights.trim() });

  return [
    <appilot-widget
      key="sound"
      className="help"
      style={{ height: 400 }}
      hide-launcher
      mode="inline"
      strings={{ send: 'Go' }}
      identityToken={async () => null}
      ref={(widget) => void (widget satisfies AppilotWidget | null)}
      onappilot-action={({ detail }) => detail.name satisfies string}
    />,
    // @ts-expect-error There is no such mode.
    <appilot-widget mode="sideways" />,
    // @ts-expect-error A server would render this name, which the element does not read.
    <appilot-widget widgetKey="wk_test" />,
    // @ts-expect-error That event carries a message.
    <appilot-widget onappilot-message={({ detail }) => detail.name} />,
  ];
}

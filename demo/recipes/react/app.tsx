import { useClientAction, useClientContext } from 'appilot/react';
import 'appilot/widget';
import type { AppilotWidget } from 'appilot/widget';
import { useEffect, useRef, useState } from 'react';
import { z } from 'zod';

function Basket() {
  const [bags, setBags] = useState(1);

  useClientContext('basket', { bags });
  useClientAction({
    name: 'add_coffee',
    description: 'Add bags of coffee to the basket.',
    inputSchema: z.object({
      count: z
        .int()
        .min(1)
        .default(1)
        .refine((count) => bags + count <= 10, 'The basket holds 10 bags at most.'),
    }),
    summary: ({ count }) => `Add ${count} to the ${bags} in your basket.`,
    execute({ count }) {
      setBags(bags + count);
      return { bags: bags + count };
    },
  });

  return (
    <p>
      <output>{bags}</output> in the basket
      <button onClick={() => setBags(bags + 1)}>One more</button>
    </p>
  );
}

function Assistant() {
  const widget = useRef<AppilotWidget>(null);

  // Hydration sets attributes only, so properties and listeners go through the ref.
  useEffect(() => {
    if (widget.current) widget.current.suggestions = ['Add two bags of coffee'];
  }, []);

  return (
    <appilot-widget
      ref={widget}
      server="https://assist.example.com"
      widget-key="wk_example"
      suppressHydrationWarning
    />
  );
}

export function App() {
  const [ordered, setOrdered] = useState(false);
  return (
    <>
      {ordered ? <p>Thank you for your order.</p> : <Basket />}
      <button onClick={() => setOrdered(true)}>Order</button>
      <Assistant />
    </>
  );
}

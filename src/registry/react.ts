'use client';

import { useEffect, useLayoutEffect, useMemo } from 'react';
import { inBrowser } from './global-registry.js';
import { registerContext, registerTool } from './index.js';
import { declarationOf, forwardingTo } from './live-action.js';
import { Mounts, type Mount } from './mounts.js';
import type { ClientAction } from './types.js';

const actions = new Mounts<ClientAction<unknown>>((_name, newest) =>
  registerTool(forwardingTo(newest)),
);
const contexts = new Mounts<unknown>(registerContext);

/** React 18 warns of a layout effect on the server, where no effect runs anyway. */
const useCommitEffect = inBrowser() ? useLayoutEffect : useEffect;

/**
 * Lends the assistant an action while the component is mounted. A call runs the functions of the
 * newest render, so nothing needs to be memoised.
 * @throws A TypeError that names the descriptor's bad field.
 */
export function useClientAction<Args = Record<string, unknown>>(
  descriptor: ClientAction<Args>,
): void {
  const declaration = useMemo(() => declarationOf(descriptor), [descriptor]);
  useMount(actions, { name: descriptor.name, value: descriptor, declaration });
}

/** Shows the model the newest value as that key of the context, while the component is mounted. */
export function useClientContext(key: string, value: unknown): void {
  useMount(contexts, { name: key, value });
}

function useMount<Value>(mounts: Mounts<Value>, rendered: Mount<Value>): void {
  const mount = useMemo(() => ({ ...rendered }), [rendered.name]);
  // With the commit, so that no call can meet a new screen and an old handler.
  useCommitEffect(() => mounts.update(mount, rendered));
  // Not a layout effect: Suspense undoes those for a fallback, which would fail an open dock.
  useEffect(() => mounts.add(mount), [mount]);
}

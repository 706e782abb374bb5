import type { Hono } from 'hono';
import { Access } from './access/access.js';
import { Tokens } from './access/tokens.js';
import type { EndpointHandlers } from './channels/websocket-endpoint.js';
import { conversationChannel } from './conversations/conversation-channel.js';
import type { Services } from './conversations/conversation.js';
import { Conversations } from './conversations/conversations.js';
import { createApp } from './http/app.js';

interface CoreParts extends Services {
  secret: string;
  identitySecrets: ReadonlyMap<string, string>;
  trustProxy: boolean;
  /** The roots of earlier builds. It may be filled after the start. */
  keptBuilds?: readonly string[];
}

/** The gateway without its port. */
export interface Core {
  app: Hono;
  sockets: EndpointHandlers;
  conversations: Conversations;
}

export function assembleCore(parts: CoreParts): Core {
  const { store, model, log, maxSteps, identitySecrets, trustProxy } = parts;
  const conversations = new Conversations({ store, model, log, maxSteps });
  const tokens = new Tokens(parts.secret);
  const access = new Access({ widgets: store.widgets, tokens, model, identitySecrets });

  return {
    conversations,
    app: createApp({ access, store, log, trustProxy, keptBuilds: parts.keptBuilds }),
    sockets: {
      async connect(request) {
        const visitor = await access.identifySocket(request);
        return visitor && conversationChannel(conversations, tokens, visitor);
      },
      onError: (error) => log.error({ err: error }, 'channel failed'),
    },
  };
}

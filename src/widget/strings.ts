/** Every word that the widget itself shows or speaks. `{name}` marks a place for a value. */
export const DEFAULT_STRINGS = {
  openChat: 'Open chat',
  closeChat: 'Close chat',
  needsAnswer: 'Open chat: it needs your answer',
  loadFailed: 'The chat could not load. Check your connection.',
  tryAgain: 'Try again',

  heading: 'Assistant',
  greeting: 'Hi! How can I help?',
  newConversation: 'New conversation',
  connected: 'Online',
  connecting: 'Connecting…',
  disconnected: 'Not connected',
  offlineModel: 'No language model is connected. Replies come from simple word matching.',

  conversation: 'Conversation',
  you: 'You',
  replying: 'Replying…',
  notSent: 'Not sent yet',
  stopped: 'Stopped',
  turnFailed: 'The reply could not be finished.',
  retry: 'Retry',
  latest: 'Go to the latest message',

  callQueued: 'Queued',
  callWaiting: 'Waiting for you',
  callRunning: 'Running…',
  callDone: 'Done',
  callDenied: 'Denied',
  callFailed: 'Failed',
  callCancelled: 'Cancelled',
  callUnknown: 'Outcome unknown',
  callUnknownHint: 'This may have happened. Check before you try again.',

  question: 'Question',
  submit: 'Submit',
  skip: 'Skip',
  skipped: 'Skipped',
  yes: 'Yes',
  no: 'No',
  none: 'None',
  empty: 'Empty',

  confirm: 'Allow this action?',
  details: 'Details',
  allow: 'Allow',
  deny: 'Deny',

  message: 'Message',
  placeholder: 'Write a message…',
  send: 'Send',
  stop: 'Stop',
  tooLong: 'This is {length} characters long. Shorten it to {limit} to send it.',
};

export type WidgetStrings = typeof DEFAULT_STRINGS;

/** A missing or empty override leaves the default, so that no control is ever without a name. */
export function withOverrides(overrides: Partial<WidgetStrings> | undefined): WidgetStrings {
  const given = Object.entries(overrides ?? {}).filter(([, text]) => text);
  return { ...DEFAULT_STRINGS, ...Object.fromEntries(given) };
}

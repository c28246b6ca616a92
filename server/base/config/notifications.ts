import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { httpUrl } from '#providers/kit/settings.ts';

const EVENT_TYPES = [
  'change.proposed',
  'change.approved',
  'change.rejected',
  'change.applied',
  'change.stopped',
  'resource.saved',
  'resource.changed_elsewhere',
  'resource.failing',
] as const;

export type EventType = (typeof EVENT_TYPES)[number];

function isSigningSecret(secret: string): boolean {
  try {
    return Boolean(new Webhook(secret));
  } catch {
    return false;
  }
}

const receiver = z
  .strictObject({
    url: httpUrl,
    format: z.enum(['slack', 'json']),
    secret: z
      .string()
      .refine(isSigningSecret, 'must be base64, with or without "whsec_": try `openssl rand -base64 32`')
      .optional(),
    events: z
      .array(z.enum(EVENT_TYPES, `is not an event: use one of ${EVENT_TYPES.join(', ')}`))
      .min(1, 'must name an event: leave it out for all of them')
      .default([...EVENT_TYPES]),
  })
  .refine(({ format, secret }) => format === 'json' || secret === undefined, {
    path: ['secret'],
    error: 'has no use here: only the json format is signed',
  });

export type Receiver = z.output<typeof receiver>;

export const notifications = z.array(receiver).superRefine((receivers, context) => {
  receivers.forEach(({ url, format }, index) => {
    if (receivers.findIndex((other) => other.url === url && other.format === format) === index) return;
    const message = 'is used twice in this format: list all its events in one place';
    context.addIssue({ code: 'custom', path: [index, 'url'], message });
  });
});

/** Whoever knows a webhook's address can post to it. */
export const secretsOfReceiver = ({ url, secret }: Receiver): string[] =>
  secret === undefined ? [url] : [url, secret.replace(/^whsec_/, '')];

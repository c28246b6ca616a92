import * as z from 'zod/mini';
import { own } from '../json.ts';

export interface Format {
  accepts(text: string): boolean;
  message: string;
}

export function byZod(types: z.ZodMiniType[], what: string): Format {
  return {
    accepts: (text) => types.some((type) => type.safeParse(text).success),
    message: `Must be ${what}.`,
  };
}

export function byPattern(pattern: RegExp, what: string, maxLength = Infinity): Format {
  return { accepts: (text) => text.length <= maxLength && pattern.test(text), message: `Must be ${what}.` };
}

const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const BETWEEN_ALPHANUMERICS = 'starting and ending with a letter or digit';

export const dnsLabel = byPattern(
  new RegExp(`^${LABEL}$`),
  `at most 63 lower-case letters, digits and hyphens, ${BETWEEN_ALPHANUMERICS}`,
  63,
);

export const dnsSubdomain = byPattern(
  new RegExp(`^${LABEL}(?:\\.${LABEL})*$`),
  `at most 253 lower-case letters, digits, hyphens and dots, ${BETWEEN_ALPHANUMERICS}`,
  253,
);

export const labelValue = byPattern(
  /^(?:[a-z0-9](?:[-\w.]*[a-z0-9])?)?$/i,
  `at most 63 letters, digits, hyphens, underscores and dots, ${BETWEEN_ALPHANUMERICS}`,
  63,
);

export const qualifiedName: Format = {
  accepts(text) {
    const slash = text.indexOf('/');
    const name = text.slice(slash + 1);
    return (
      name !== '' && labelValue.accepts(name) && (slash < 0 || dnsSubdomain.accepts(text.slice(0, slash)))
    );
  },
  message: 'Must be a name of at most 63 characters, with an optional domain: "team" or "example.com/team".',
};

const formats: Record<string, () => Format> = {
  'date-time': () => byZod([z.iso.datetime({ offset: true })], 'a time such as 2030-01-31T09:00:00Z'),
  date: () => byZod([z.iso.date()], 'a date such as 2030-01-31'),
  ipv4: () => byZod([z.ipv4()], 'an IPv4 address'),
  ipv6: () => byZod([z.ipv6()], 'an IPv6 address'),
  cidr: () => byZod([z.cidrv4(), z.cidrv6()], 'an address range such as 10.0.0.0/16'),
  hostname: () => byZod([z.hostname()], 'a host name'),
  byte: () => byZod([z.base64()], 'base64 text'),
  email: () => byPattern(/^[^\s@]+@[^\s@]+$/, 'an email address'),
  uri: () => ({ accepts: (text) => URL.canParse(text), message: 'Must be a URL.' }),
  uuid: () => byPattern(/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i, 'a UUID'),
  mac: () =>
    byPattern(
      /^(?=.{17}$|.{23}$|.{59}$)[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2})+$|^(?=.{14}$|.{19}$|.{49}$)[\da-f]{4}(?:\.[\da-f]{4})+$/i,
      'a MAC address',
    ),
  'k8s-short-name': () => dnsLabel,
  'k8s-long-name': () => dnsSubdomain,
  'label-key': () => qualifiedName,
  'label-value': () => labelValue,
};

/** Undefined for a format that only annotates, such as `int32`, or that we do not know. */
export const formatNamed = (name: string): Format | undefined => own(formats, name)?.();

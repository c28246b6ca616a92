import * as z from 'zod/mini';
import { own } from '../json.ts';

export interface Format {
  accepts(text: string): boolean;
  message: string;
}

function byZod(types: z.ZodMiniType[], what: string): Format {
  return {
    accepts: (text) => types.some((type) => type.safeParse(text).success),
    message: `Must be ${what}.`,
  };
}

function byPattern(pattern: RegExp, what: string, maxLength = Infinity): Format {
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

const dateTime = (): Format =>
  byZod([z.iso.datetime({ offset: true })], 'a time such as 2030-01-31T09:00:00Z');

const formats: Record<string, () => Format> = {
  'date-time': dateTime,
  datetime: dateTime,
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
    byPattern(/^[\da-f]{2}(?:[:-][\da-f]{2}){5,19}$|^[\da-f]{4}(?:\.[\da-f]{4}){2,9}$/i, 'a MAC address'),
  'k8s-short-name': () => dnsLabel,
  'k8s-long-name': () => dnsSubdomain,
};

const looseUuid = (version: string, variant: string) => (): Format =>
  byPattern(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
    'a UUID',
  );

const HOST = String.raw`[\d\p{S}\p{L}]`;

/** Where an API server differs: k8s.io/kube-openapi, pkg/validation/strfmt. */
const kubernetesFormats: Record<string, () => Format> = {
  uri: () => ({ accepts: (text) => text.startsWith('/') || URL.canParse(text), message: 'Must be a URL.' }),
  duration: () =>
    byPattern(
      /^[-+]?0$|\d\s*(?:[nuµm]?s|[mhdw]|hr|wk|nano|micro|milli|sec|min|hour|day|week)/i,
      'a duration such as 1h30m',
    ),
  byte: () => byZod([z.base64().check(z.minLength(1))], 'base64 text'),
  hostname: () =>
    byPattern(
      new RegExp(
        `^(?:${HOST}-?${HOST}{0,62}|(?:${HOST}(?:(?:${HOST}|-){0,61}${HOST})?\\.)+\\p{L}{2,63})$`,
        'u',
      ),
      'a host name',
      255,
    ),
  uuid: looseUuid('[\\da-f]', '[\\da-f]'),
  uuid3: looseUuid('3', '[\\da-f]'),
  uuid4: looseUuid('4', '[89ab]'),
  uuid5: looseUuid('5', '[89ab]'),
};

/** Undefined for a format that only annotates, such as `int32`, or that we do not know. */
export function formatNamed(name: string, kubernetes: boolean): Format | undefined {
  return ((kubernetes ? own(kubernetesFormats, name) : undefined) ?? own(formats, name))?.();
}

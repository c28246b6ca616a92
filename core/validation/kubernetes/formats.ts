import * as z from 'zod/mini';
import { own } from '../../json.ts';
import { byPattern, byZod, formatNamed, type Format } from '../formats.ts';
import { parseRequestUri } from './url.ts';

const looseUuid = (version: string, variant: string) => (): Format =>
  byPattern(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
    'a UUID',
  );

/** A standard format, for text that is first brought into the standard spelling. */
const respelt = (name: string, respell: (text: string) => string) => (): Format => {
  const standard = formatNamed(name) as Format;
  return { ...standard, accepts: (text) => standard.accepts(respell(text)) };
};

const withoutLeadingZeros = (text: string): string =>
  text.includes(':') ? text : text.replaceAll(/\b0+(?=\d)/g, '');

const HOST = String.raw`[\d\p{S}\p{L}]`;
const ATOMS = String.raw`[^\s()<>[\]:;@\\,."]+(?:\.[^\s()<>[\]:;@\\,."]+)*`;
const MAILBOX = `(?:${ATOMS}|"[^"]+")@${ATOMS}`;
const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';

/** Where an API server differs: k8s.io/kube-openapi, pkg/validation/strfmt. */
const formats: Record<string, () => Format> = {
  uri: () => ({ accepts: (text) => parseRequestUri(text) !== undefined, message: 'Must be a URL.' }),
  datetime: respelt('date-time', (text) =>
    text
      .toUpperCase()
      .replace(',', '.')
      .replace(/[-+]\d\d:\d\d$/, 'Z'),
  ),
  ipv4: respelt('ipv4', (text) => withoutLeadingZeros(text.replace(/^::ffff:/i, ''))),
  cidr: respelt('cidr', withoutLeadingZeros),
  email: () => byPattern(new RegExp(`^\\s*(?:${MAILBOX}|[^<>@]*<${MAILBOX}>)\\s*$`), 'an email address'),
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
  bsonobjectid: () => byPattern(/^[\da-f]{24}$/i, '24 hexadecimal digits'),
  hexcolor: () => byPattern(/^#?(?:[\da-f]{3}){1,2}$/i, 'a colour such as #00aaff'),
  rgbcolor: () =>
    byPattern(
      new RegExp(`^rgb\\((?:\\s*${OCTET}\\s*,){2}\\s*${OCTET}\\s*\\)$`),
      'a colour such as rgb(0, 170, 255)',
    ),
};

/** A format as an API server reads it. */
export function kubernetesFormat(name: string): Format | undefined {
  return own(formats, name.replaceAll('-', ''))?.() ?? formatNamed(name);
}

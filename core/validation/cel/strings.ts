import { celFunc, celList, celMethod, type CelFunc } from '@bufbuild/cel';
import { own } from '../../json.ts';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName, type Format } from '../formats.ts';
import { kubernetesFormat } from '../kubernetes/formats.ts';
import { quickRegExp } from '../patterns.ts';
import { asText, BOOL, fail, INT, LIST, MAP, opaque, STRING, UNSUPPORTED } from './kit.ts';
import { optional } from './optionals.ts';
import { compilePattern } from './regex.ts';

/** RE2 here can test but not extract, so extraction uses JavaScript's engine where that is safe. */
function findAll(text: string, pattern: string): string[] {
  const expression = quickRegExp(pattern, text, 'g') ?? fail(UNSUPPORTED);
  return [...text.matchAll(expression)].map(([match]) => match);
}

function matches(text: string, pattern: string): boolean {
  return (compilePattern(pattern) ?? fail('not a regular expression'))(text);
}

/** The stock conversion takes "", " 1" and "0x10", which an API server refuses. */
function strictInt(text: string): bigint {
  const value = /^[-+]?\d+$/.test(text) ? BigInt(text) : fail('not an integer');
  return BigInt.asIntN(64, value) === value ? value : fail('out of range');
}

const format = opaque<Format>('format', ({ message }) => message);

const dns1035Label: Format = {
  ...dnsLabel,
  accepts: (text) => /^[a-z]/.test(text) && dnsLabel.accepts(text),
};

/** The start of a name, which may end in a hyphen. */
const prefixOf = (whole: Format): Format => ({
  ...whole,
  accepts: (text) => whole.accepts(text.replace(/.-$/, 'a')),
});

const FORMATS: Record<string, Format | undefined> = {
  dns1123Label: dnsLabel,
  dns1123Subdomain: dnsSubdomain,
  dns1035Label,
  dns1123LabelPrefix: prefixOf(dnsLabel),
  dns1123SubdomainPrefix: prefixOf(dnsSubdomain),
  dns1035LabelPrefix: prefixOf(dns1035Label),
  qualifiedName,
  labelValue,
  ...Object.fromEntries(
    ['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, kubernetesFormat(name)]),
  ),
};

export const stringFunctions: CelFunc[] = [
  ...Object.entries(FORMATS).map(([name, known]) =>
    celFunc(`format.${name}`, [], MAP, () => format.wrap(known ?? fail(UNSUPPORTED))),
  ),
  celFunc('format.named', [STRING], MAP, (name) => {
    const known = own(FORMATS, name);
    return optional.wrap(known && format.wrap(known));
  }),
  ...format.methods({
    validate: (self, text) => optional.wrap(self.accepts(asText(text)) ? undefined : celList([self.message])),
  }),
  celFunc('int', [STRING], INT, strictInt),
  celFunc('matches', [STRING, STRING], BOOL, matches),
  celMethod('matches', STRING, [STRING], BOOL, function (pattern) {
    return matches(this, pattern);
  }),
  celMethod('find', STRING, [STRING], STRING, function (pattern) {
    return findAll(this, pattern)[0] ?? '';
  }),
  celMethod('findAll', STRING, [STRING], LIST, function (pattern) {
    return findAll(this, pattern);
  }),
  celMethod('findAll', STRING, [STRING, INT], LIST, function (pattern, limit) {
    return findAll(this, pattern).slice(0, limit < 0 ? undefined : Number(limit));
  }),
];

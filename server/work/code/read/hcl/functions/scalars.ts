import { posix } from 'node:path';
import { listNode, scalarNode, type Node } from '../../../tree.ts';
import {
  asBoolean,
  asInteger,
  asItems,
  asNumber,
  asText,
  computed,
  Fault,
  known,
  NotKnown,
  reserve,
} from '../values.ts';
import { charactersOf, onTexts, type Functions, type HclFunction } from './kit.ts';

const onNumbers =
  (work: (numbers: number[]) => number): HclFunction =>
  (values, line) => {
    if (values.length === 0) throw new Fault('an argument is missing');
    return computed(work(values.map(asNumber)), line);
  };

function joinedWith(separator: string, texts: string[], line: number): Node {
  reserve(
    texts.reduce((sum, { length }) => sum + length + separator.length, 0),
    line,
  );
  return scalarNode(texts.join(separator), line);
}

const splitAt = (separator: string, text: string): string[] =>
  separator === '' ? Array.from(text) : text.split(separator);

/** The verbs that names and labels are made with. */
const format: HclFunction = ([pattern, ...values], line) => {
  let used = 0;
  const pieces = asText(pattern)
    .split(/(%[^a-zA-Z%]*[a-zA-Z%])/)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece === '%%') return '%';
      if (!/^%(?:[svtd]|0[1-9]d)$/.test(piece))
        throw new NotKnown('only %s, %d, %02d, %t and %v are evaluated');
      const value = known(values[used++]);
      if (piece === '%t') return String(asBoolean(value));
      if (
        piece === '%v' &&
        (value.kind !== 'scalar' ||
          value.value === null ||
          (typeof value.value === 'number' && !Number.isInteger(value.value)))
      )
        throw new NotKnown('%v is evaluated only for text, whole numbers and booleans');
      if (!piece.endsWith('d')) return asText(value);
      const number = asInteger(value);
      const sign = number < 0 ? '-' : '';
      return sign + String(Math.abs(number)).padStart(Number(piece.slice(1, -1)) - sign.length, '0');
    });
  if (used < values.length) throw new Fault('format has too many arguments');
  return joinedWith('', pieces, line);
};

function trimmed(text: string, cut: string, from: 'both' | 'end'): string {
  const [characters, cutSet] = [Array.from(text), new Set(cut)];
  const isKept = (character: string): boolean => !cutSet.has(character);
  return characters
    .slice(from === 'both' ? characters.findIndex(isKept) : 0, characters.findLastIndex(isKept) + 1)
    .join('');
}

/** Letter by letter, as Go does it: ß has no capital. */
const inCase = (change: (letter: string) => string): HclFunction =>
  onTexts((text) =>
    Array.from(text, (letter) => (change(letter).length === letter.length ? change(letter) : letter)).join(
      '',
    ),
  );

export const SCALAR_FUNCTIONS: Functions = {
  format,
  min: onNumbers((numbers) => numbers.reduce((a, b) => Math.min(a, b))),
  max: onNumbers((numbers) => numbers.reduce((a, b) => Math.max(a, b))),
  abs: onNumbers(([number = 0]) => Math.abs(number)),
  ceil: onNumbers(([number = 0]) => Math.ceil(number)),
  floor: onNumbers(([number = 0]) => Math.floor(number)),
  pow: ([base, exponent], line) => computed(asNumber(base) ** asNumber(exponent), line),
  lower: inCase((letter) => letter.toLowerCase()),
  upper: inCase((letter) => letter.toUpperCase()),
  trimspace: onTexts((text) => text.trim()),
  chomp: onTexts((text) => trimmed(text, '\r\n', 'end')),
  basename: onTexts((path) => posix.basename(path) || (path === '' ? '.' : '/')),
  trim: onTexts((text, cut) => trimmed(text, cut, 'both'), 2),
  trimprefix: onTexts((text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text), 2),
  trimsuffix: onTexts(
    (text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text),
    2,
  ),
  startswith: onTexts((text, prefix) => text.startsWith(prefix), 2),
  endswith: onTexts((text, suffix) => text.endsWith(suffix), 2),
  strcontains: onTexts((text, part) => text.includes(part), 2),
  join: ([separator, ...lists], line) =>
    joinedWith(asText(separator), lists.flatMap(asItems).map(asText), line),
  split: ([separator, text], line) =>
    listNode(
      splitAt(asText(separator), asText(text)).map((piece) => scalarNode(piece, line)),
      line,
    ),
  replace([text, search, replacement], line) {
    const wanted = asText(search);
    if (/^\/.*\/$/s.test(wanted)) throw new NotKnown('a regular expression is not evaluated');
    const pieces = splitAt(wanted, asText(text));
    return joinedWith(asText(replacement), wanted === '' ? ['', ...pieces, ''] : pieces, line);
  },
  indent([width, text], line) {
    const spaces = asInteger(width);
    if (spaces < 0) throw new Fault('an indentation cannot be negative');
    reserve(spaces, line);
    return joinedWith(`\n${' '.repeat(spaces)}`, asText(text).split('\n'), line);
  },
  substr([text, offset, length], line) {
    const count = asInteger(length);
    return scalarNode(
      charactersOf(asText(text))
        .slice(asInteger(offset))
        .slice(0, count < 0 ? undefined : count)
        .join(''),
      line,
    );
  },
};

import { isObject, own, type Json, type Scalar } from '../json.ts';
import type { Option } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import { describeWindow } from './time-window.ts';

const ACRONYMS = new Set(
  'ami api arn aws cidr cpu dns gb gcp gpu http iam id ip kms mb os sku ssd ssh tls ttl uid url uuid vm vpc'.split(
    ' ',
  ),
);

/** `maxPodsPerNode` as "Max pods per node". A key that is not an identifier is someone's own text, and is kept. */
export function humanise(key: string): string {
  if (!/^[a-z][a-z\d]*(_[a-z\d]+)*$/i.test(key)) return key;
  const words = key.match(/[A-Z]{2,}s(?![a-z])|[A-Z]{2,}\d*(?![a-z])|[A-Z]?[a-z\d]+|[A-Z]/g) ?? [key];
  const sentence = words
    .map((word) => {
      if (ACRONYMS.has(word.toLowerCase())) return word.toUpperCase();
      return /^[A-Z]{2}/.test(word) ? word : word.toLowerCase();
    })
    .join(' ');
  return capitalise(sentence);
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A platform's name, or a product's that is followed by the platform it is for. */
const OPENS_WITH_NAME = /^(Azure|Kubernetes|[A-Z][a-z]{3,} (AKS|AWS|ECS|EKS|GCP|GKE))\b/;

/** "Endpoint" as "endpoint", but "DNS profile", "NodePool" and "Azure tags" as they are. */
export const inSentence = (label: string): string =>
  OPENS_WITH_NAME.test(label) ? label : label.replace(/^[A-Z](?=[a-z]*\b)/, (first) => first.toLowerCase());

/** "12,500". Whole numbers do without `Intl`, whose first use would add a twentieth to the editor's load. */
export function formatCount(count: number): string {
  if (!Number.isInteger(count)) return count.toLocaleString('en');
  // Past this, its digits are no longer those that were typed.
  if (count > Number.MAX_SAFE_INTEGER) return 'over 9 quadrillion';
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 change", "1,200 changes". */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

const optionsBySchema = new WeakMap<Schema, Option[]>();

/** What a scalar offers: its `enum` with labels, or else its suggestions. */
export function optionsOf(schema: Schema | undefined): Option[] {
  if (!schema) return [];
  const options = optionsBySchema.get(schema) ?? nameEnds(schema, listOptions(schema));
  optionsBySchema.set(schema, options);
  return options;
}

function listOptions(schema: Schema): Option[] {
  const annotated = schema['x-ui']?.options ?? [];
  if (!schema.enum) return annotated;
  const allowed = new Set(schema.enum.filter((value): value is Scalar => typeof value !== 'object'));
  const labelled = annotated.filter((option) => allowed.delete(option.value));
  return [...labelled, ...[...allowed].map((value) => ({ value }))];
}

/** The ends of the cost-versus-stability scale have the same names for every provider. */
function nameEnds(schema: Schema, options: Option[]): Option[] {
  const [first, last] = [options[0], options.at(-1)];
  if (schema['x-ui']?.widget !== 'tradeoff' || !first || !last || first === last) return options;
  return [{ ...first, label: 'Cost' }, ...options.slice(1, -1), { ...last, label: 'Stability' }];
}

export const optionLabel = (option: Option): string => option.label ?? String(option.value);

/** A value on one line, in the form's own words: "64 vCPU", "Stability", "On", "Not set". */
export function describeValue(schema: Schema | undefined, value: Json | undefined): string {
  if (value === undefined || value === null) return 'Not set';
  if (Array.isArray(value)) {
    const separator = value.some(isObject) ? '; ' : ', ';
    return value.map((item) => describeValue(schema?.items, item)).join(separator) || 'Empty list';
  }
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => {
      const property = own(schema?.properties, key);
      return `${property ? (property.title ?? humanise(key)) : key}: ${describeValue(property, item)}`;
    });
    return entries.join(', ') || 'Empty';
  }
  const option = optionsOf(schema).find((candidate) => candidate.value === value);
  if (option?.label) return option.label;
  if (typeof value === 'boolean') return describeBoolean(schema, value);
  if (typeof value === 'string') return describeText(schema, value);
  const unit = unitOf(schema);
  return unit ? `${value}${unit === '%' ? '' : ' '}${unit}` : String(value);
}

/** A setting is on or off. A fact that no schema describes, such as "ready", is not. */
function describeBoolean(schema: Schema | undefined, value: boolean): string {
  if (schema?.type === undefined) return value ? 'Yes' : 'No';
  return value ? 'On' : 'Off';
}

function describeText(schema: Schema | undefined, text: string): string {
  const window = schema?.['x-ui']?.widget === 'time-window' ? describeWindow(text) : undefined;
  return window ?? (text || 'Empty text');
}

export function unitOf(schema: Schema | undefined): string | undefined {
  return schema?.['x-ui']?.widget === 'percent' ? '%' : schema?.['x-ui']?.unit;
}

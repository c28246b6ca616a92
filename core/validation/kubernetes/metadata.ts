import { isObject, own, type Json, type JsonObject } from '../../json.ts';
import type { Schema } from '../../schema/types.ts';
import { aboutKey } from '../children.ts';
import { compile } from '../compile.ts';
import { fault, under, type Fault } from '../fault.ts';
import { byPattern, dnsLabel, dnsSubdomain, labelValue, qualifiedName, type Format } from '../formats.ts';
import { REQUIRED } from '../wording.ts';

const text: Schema = { type: 'string' };
const time: Schema = { ...text, format: 'date-time' };
const textMap: Schema = { type: 'object', additionalProperties: text };
const records: Schema = {
  type: 'array',
  items: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
};

/** The fields of ObjectMeta: k8s.io/apimachinery, pkg/apis/meta/v1/types.go. */
export const objectMeta: Schema = {
  type: 'object',
  properties: {
    name: text,
    generateName: text,
    namespace: text,
    labels: textMap,
    annotations: textMap,
    finalizers: { type: 'array', items: text },
    ownerReferences: {
      ...records,
      items: { ...records.items, required: ['apiVersion', 'kind', 'name', 'uid'] },
    },
    managedFields: records,
    uid: text,
    resourceVersion: text,
    selfLink: text,
    creationTimestamp: time,
    deletionTimestamp: time,
    generation: { type: 'integer' },
    deletionGracePeriodSeconds: { type: 'integer' },
  },
};

const ANNOTATION_BYTES = 256 * 1024;
const shapeFaults = compile(objectMeta, undefined);

function syntaxFaults(format: Format, value: Json | undefined): Fault[] {
  return typeof value === 'string' && !format.accepts(value) ? [fault('metadata', format.message)] : [];
}

function mapFaults(map: Json | undefined, check: (key: string, value: Json) => Fault[]): Fault[] {
  return isObject(map) ? Object.entries(map).flatMap(([key, value]) => under(key, check(key, value))) : [];
}

function annotationFaults(annotations: Json | undefined): Fault[] {
  const texts = isObject(annotations) ? Object.entries(annotations).flat() : [];
  const size = new TextEncoder().encode(texts.filter((part) => typeof part === 'string').join('')).length;
  return [
    ...mapFaults(annotations, (key) => syntaxFaults(qualifiedName, key.toLowerCase()).map(aboutKey)),
    ...(size > ANNOTATION_BYTES ? [fault('maxLength', 'Must be at most 256 KiB in all.')] : []),
  ];
}

function nameFaults({ name, generateName }: JsonObject): Fault[] {
  const isUnnamed = (name ?? '') === '' && !generateName;
  const prefix =
    typeof generateName === 'string' && generateName ? generateName.replace(/-$/, 'a') : undefined;
  return [
    ...under(
      'name',
      isUnnamed ? [fault('required', REQUIRED)] : syntaxFaults(dnsSubdomain, name || undefined),
    ),
    ...under('generateName', syntaxFaults(dnsSubdomain, prefix)),
  ];
}

/** What an API server asks of every resource's metadata: k8s.io/apimachinery, pkg/api/validation/objectmeta.go. */
export function metadataFaults(manifest: JsonObject, namesFaults = nameFaults): readonly Fault[] {
  const metadata = own(manifest, 'metadata') ?? {};
  const faults = [...shapeFaults(metadata, undefined)];
  if (isObject(metadata)) {
    const { namespace, labels, annotations, finalizers } = metadata;
    const labelFaults = mapFaults(labels, (key, value) => [
      ...syntaxFaults(qualifiedName, key).map(aboutKey),
      ...syntaxFaults(labelValue, value),
    ]);
    faults.push(
      ...namesFaults(metadata),
      ...under('namespace', syntaxFaults(dnsLabel, namespace || undefined)),
      ...under(
        'finalizers',
        Array.isArray(finalizers)
          ? finalizers.flatMap((name, index) => under(index, syntaxFaults(qualifiedName, name)))
          : [],
      ),
      ...under('labels', labelFaults),
      ...under('annotations', annotationFaults(annotations)),
    );
  }
  return under('metadata', faults);
}

const pathSegment = byPattern(/^(?!\.\.?$)[^/%]*$/, 'a name without "/" or "%"');

const typeFaults = compile(
  {
    properties: {
      apiVersion: {
        ...text,
        pattern: '^[^/]*/?[^/]+$',
        'x-ui': { patternHint: 'Must be like v1 or apps/v1.' },
      },
      kind: {
        ...text,
        maxLength: 63,
        pattern: '^[A-Za-z][-A-Za-z0-9]*$',
        'x-ui': { patternHint: 'Must be a kind such as Deployment.' },
      },
    },
  },
  undefined,
);

/** A resource inside another needs no name, and its own kind decides which names it may have. */
export function embeddedFaults(resource: JsonObject): readonly Fault[] {
  return [
    ...typeFaults(resource, undefined),
    ...metadataFaults(resource, ({ name }) => [...under('name', syntaxFaults(pathSegment, name))]),
  ];
}

import { describe, expect, it } from 'vitest';
import { sectionsOf } from '#core/form/layout.ts';
import { isError } from '#core/issue.ts';
import { omit } from '#core/json.ts';
import { schemaAt, schemasAlong } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { fieldsWithoutImpact } from '#providers/kit/testing/review.ts';
import { idOf } from '#providers/kubernetes/client/discovery.ts';
import { overlayFor, overlays } from '#providers/kubernetes/overlays/index.ts';
import { definitions } from '#providers/kubernetes/sandbox/kinds/index.ts';
import { issueOf } from '#providers/kubernetes/schema/causes.ts';
import { formSchema } from '#providers/kubernetes/schema/form.ts';
import { readUpstream } from '../upstream.ts';
import { MORE_CRDS, PUBLISHED_CRDS, publishedCrd } from './server.ts';

const OLDER_IONOS = 'infrastructure.cluster.x-k8s.io_ionoscloudclusters.2024-12.yaml';

const published = [...PUBLISHED_CRDS, ...MORE_CRDS, OLDER_IONOS].flatMap((file) => {
  const { group, names, scope, versions } = publishedCrd(file).spec;
  return versions.map(({ name: version, schema }) => {
    const type = {
      group,
      version,
      plural: names.plural,
      kind: names.kind,
      namespaced: scope === 'Namespaced',
    };
    const served: Schema = schema.openAPIV3Schema;
    const overlay = overlayFor(idOf(type))!;
    return { file, type, served, overlay, form: formSchema(served, type, overlay) };
  });
});

const formOf = (kind: string) => published.find(({ type }) => type.kind === kind)!.form;

/** Every node of a schema by path, with `*` for items and map values. */
function nodesOf(schema: Schema, path = ''): Map<string, Schema> {
  const inner = schema.items ?? schema.additionalProperties;
  const children = Object.entries({ ...schema.properties, ...(typeof inner === 'object' && { '*': inner }) });
  return new Map([
    [path, schema],
    ...children.flatMap(([key, child]) => [...nodesOf(child, `${path}/${key}`)]),
  ]);
}

it('has a published CRD for each overlay', () => {
  expect(new Set(published.map(({ overlay }) => overlay))).toEqual(new Set(overlays));
});

describe.each(published)('$file $type.version', ({ file, type, served, overlay, form }) => {
  const theirs = nodesOf(served.properties!.spec, '/spec');
  const ours = nodesOf(form);
  // One overlay serves every version of a CRD.
  const inSomeVersion = new Set(
    published.filter((other) => other.file === file).flatMap((other) => [...nodesOf(other.form).keys()]),
  );

  if (type.version === overlay.version)
    it("has every field that the sandbox's schema has, with the same type", () => {
      const definition = definitions.find((candidate) => idOf(candidate.type) === idOf(type))!;
      expect(definition.type).toEqual(type);
      for (const [path, node] of nodesOf(definition.spec, '/spec')) {
        expect(theirs.has(path), path).toBe(true);
        const shape = (of: Schema) => [
          of.type,
          of['x-kubernetes-int-or-string'],
          of.enum,
          of.required?.toSorted(),
        ];
        expect(shape(node), path).toEqual(shape(theirs.get(path)!));
      }
    });

  it('has every path that the overlay names', () => {
    const paths = [...Object.keys(overlay.fields), ...overlay.sections.flatMap(({ fields }) => fields)];
    expect(paths.filter((path) => !inSomeVersion.has(path))).toEqual([]);
    for (const [path, { ui }] of Object.entries(overlay.fields)) {
      const keys = [...(ui?.order ?? []), ...(ui?.choices?.flatMap(({ among }) => among) ?? [])];
      expect(
        keys.filter((key) => !inSomeVersion.has(`${path}/${key}`)),
        path,
      ).toEqual([]);
    }
    expect((overlay.sensitiveStatus ?? []).filter((path) => !schemaAt(served, path))).toEqual([]);
  });

  it('keeps every rule under the overlay', () => {
    const annotations = [
      'title',
      'description',
      'deprecated',
      'x-ui',
      'x-impact',
      'x-effect',
      'x-immutable',
      'x-sensitive',
      'x-advice',
    ];
    const constraints = (node: Schema) => ({
      ...omit(node, [...annotations, 'properties', 'items', 'additionalProperties']),
      'x-kubernetes-validations': (node['x-kubernetes-validations'] ?? []).filter(
        ({ severity }) => !severity,
      ),
    });
    for (const [path, node] of theirs) expect(constraints(ours.get(path)!), path).toEqual(constraints(node));
  });

  it('has a title of ours for every field that is drawn', () => {
    const isDrawnWhole = (path: string) =>
      schemasAlong(form, path.replaceAll('*', '0'))
        .slice(0, -1)
        .some((above) => ['yaml', 'code'].includes(above?.['x-ui']?.widget));
    const untitled = [...nodesOf(form.properties!.spec, '/spec')].filter(
      ([path, { title, 'x-ui': ui }]) =>
        !title && !ui?.inline && ui?.widget !== 'hidden' && !path.endsWith('*') && !isDrawnWhole(path),
    );
    expect(untitled.map(([path]) => path)).toEqual([]);
  });

  if (MORE_CRDS.includes(file))
    it('knows the impact of every field', () =>
      expect(fieldsWithoutImpact(form.properties!.spec)).toEqual([]));

  it('has a place in the overlay for every field', () => {
    const titles = sectionsOf(form, {}).map(({ title }) => title);
    expect(titles).toEqual([...overlay.sections.map(({ title }) => title), 'Labels and annotations']);
  });
});

describe("the server's recorded verdicts", () => {
  const verdicts = readUpstream('crds/verdicts.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it.each(verdicts)('hold in the form: $name', ({ crd, object, old, accepted, causes = [] }) => {
    const { form } = published.find(({ file }) => file === crd)!;
    const errors = createValidator(form, celRules)(omit(object, ['status']), {
      base: old && omit(old, ['status']),
    }).filter(isError);
    // The form is stricter in one way: what it locks cannot be removed either.
    const beyondLocks = errors.filter(({ path }) => !accepted || !schemaAt(form, path)?.['x-immutable']);
    expect(beyondLocks.length === 0, JSON.stringify(errors)).toBe(accepted);
    for (const cause of causes.filter(
      ({ field, message }) => field !== '<nil>' && !message.includes('unknown field'),
    )) {
      expect(schemaAt(form, issueOf(form, cause).path), cause.field).toBeDefined();
    }
  });
});

describe('overlays', () => {
  it('hide scripts and user data, in initProvider too', () => {
    const spec = {
      userData: 'secret',
      forProvider: { initScript: 'secret' },
      initProvider: { initScript: 'secret' },
    };
    const hidden = (kind: string) => Object.keys(redactDocument(formOf(kind), { spec }, 'sensitive').hidden);
    expect(hidden('EC2NodeClass')).toEqual(['/spec/userData']);
    expect(hidden('NodeConfiguration')).toEqual([
      '/spec/forProvider/initScript',
      '/spec/initProvider/initScript',
    ]);
  });

  it('warn of what CAST AI would refuse although the CRD takes it', () => {
    const forProvider = {
      name: 'a',
      subnets: ['s'],
      minDiskSize: -5,
      containerRuntime: 'rkt',
      eks: [{}, { instanceProfileArn: 'a', securityGroups: ['b'] }],
    };
    const issues = createValidator(
      formOf('NodeConfiguration'),
      celRules,
    )({ metadata: { name: 'a' }, spec: { forProvider } });
    expect(issues.filter(isError)).toEqual([]);
    expect(new Set(issues.map(({ path }) => path.replace('/spec/forProvider/', '')))).toEqual(
      new Set([
        'minDiskSize',
        'containerRuntime',
        'eks/0/instanceProfileArn',
        'eks/0/securityGroups',
        'eks',
        'clusterId',
      ]),
    );
  });

  it('offer Balanced only where the CRD has it', () => {
    const { served, type, overlay, form } = published.find((entry) => entry.type.kind === 'NodePool')!;
    const path = '/spec/disruption/consolidationPolicy';
    const labels = (schema: Schema) => schemaAt(schema, path)!['x-ui']!.options!.map(({ label }) => label);
    const older = structuredClone(served);
    schemaAt(older, path)!.enum = ['WhenEmpty', 'WhenEmptyOrUnderutilized'];
    expect(labels(form)).toEqual(['Cost', 'Balanced', 'Stability']);
    expect(labels(formSchema(older, type, overlay))).toEqual(['Cost', 'Stability']);
  });
});

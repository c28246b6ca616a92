import { secondsOf } from '#core/impact/effective.ts';
import { admission } from '#core/impact/requirements.ts';
import { canonical, omit, own, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { parseRequirements } from '#core/requirements.ts';
import { digitsOf } from '../../../kit/cluster-outline.ts';
import { nameOf } from '../../overlays/karpenter/nodes.ts';
import { factsOfNode } from '../../pods/node-facts.ts';
import { listAt, objectAt, stringsAt, textAt } from '../../../kit/read.ts';

const NODE = '/spec/template/spec';
const STARTED_FROM = '/metadata/annotations/sandbox.invalid~1started-from';

/** What a pool gives a node now. A node keeps a copy, and has drifted once the two differ. */
export type Template = { pool: string; nodeClass: string; image: string };

export const poolNameOf = (node: Json): string =>
  textAt(node, '/metadata/labels/karpenter.sh~1nodepool') ?? '';

export const poolsAmong = (objects: JsonObject[]): JsonObject[] =>
  objects.filter(({ kind }) => kind === 'NodePool');

export const classOf = (pool: JsonObject, objects: JsonObject[]): JsonObject | undefined =>
  objects.find(
    (each) => each.kind === 'EC2NodeClass' && nameOf(each) === textAt(pool, `${NODE}/nodeClassRef/name`),
  );

export function templateOf(pool: JsonObject, objects: JsonObject[]): Template {
  const className = textAt(pool, `${NODE}/nodeClassRef/name`) ?? '';
  const spec = objectAt(classOf(pool, objects), '/spec');
  const hashed = [
    className,
    objectAt(pool, '/spec/template/metadata/labels'),
    objectAt(pool, '/spec/template/metadata/annotations'),
    ['taints', 'startupTaints'].map((list) => listAt(pool, `${NODE}/${list}`).map(canonical).toSorted()),
    ['expireAfter', 'terminationGracePeriod'].map((key) => secondsOf(getAt(pool, `${NODE}/${key}`)) ?? null),
  ];
  const selectors = Object.keys(spec).filter((key) => key.endsWith('SelectorTerms'));
  return {
    pool: digitsOf(canonical(hashed)).slice(0, 12),
    nodeClass: digitsOf(canonical(omit(spec, selectors))).slice(0, 12),
    image:
      textAt(spec, '/amiSelectorTerms/0/id') ??
      `ami-0${digitsOf(canonical(spec.amiSelectorTerms ?? null)).slice(0, 16)}`,
  };
}

export const startedFrom = (node: JsonObject, template: Template): JsonObject =>
  setAt(node, STARTED_FROM, JSON.stringify(template));

export function meetsRequirements(labels: Record<string, string>, pool: JsonObject): boolean {
  const list = getAt(pool, `${NODE}/requirements`);
  const admits = admission(list);
  return parseRequirements(list).every(({ key }) => admits(key, own(labels, key)));
}

/** In Karpenter's words. A node of a sandbox without workloads has no template, and never drifts. */
export function driftOf(node: JsonObject, pool: JsonObject, now: Template): string | undefined {
  const text = textAt(node, STARTED_FROM);
  if (text === undefined) return undefined;
  const then = JSON.parse(text) as Template;
  if (then.pool !== now.pool) return 'NodePoolDrifted';
  if (!meetsRequirements(stringsAt(node, '/metadata/labels'), pool)) return 'RequirementsDrifted';
  if (then.image !== now.image) return 'AMIDrift';
  return then.nodeClass === now.nodeClass ? undefined : 'NodeClassDrift';
}

export function nodeClaimsOf(nodes: JsonObject[], objects: JsonObject[]): JsonObject[] {
  return poolsAmong(objects).flatMap((pool) => {
    const template = templateOf(pool, objects);
    return nodes
      .filter((node) => poolNameOf(node) === nameOf(pool))
      .map((node) => {
        const reason = driftOf(node, pool, template);
        const holding = ['Initialized', ...(factsOfNode(node).isLeaving ? ['DisruptionReason'] : [])];
        const { image } = JSON.parse(textAt(node, STARTED_FROM) ?? JSON.stringify(template)) as Template;
        return {
          metadata: {
            name: `${nameOf(pool)}-${digitsOf(nameOf(node)).slice(0, 5)}`,
            labels: { 'karpenter.sh/nodepool': nameOf(pool) },
          },
          status: {
            nodeName: nameOf(node),
            imageID: image,
            conditions: [
              ...holding.map((type) => ({ type, status: 'True' })),
              ...(reason ? [{ type: 'Drifted', status: 'True', reason }] : []),
            ],
          },
        };
      });
  });
}

// What `terraform show -json` prints: developer.hashicorp.com/terraform/internals/json-format
import { childNode, listNode, objectNode, textOf, unknownNode, type Node } from '../../tree.ts';
import type { Declaration, Program } from '../program.ts';
import { manifestArgumentOf } from './manifests.ts';

const itemsOf = (node: Node | undefined): Node[] => (node?.kind === 'list' ? node.items : []);
const at = (node: Node | undefined, ...keys: string[]): Node | undefined => keys.reduce(childNode, node);

export const isShowJson = (node: Node): boolean =>
  at(node, 'format_version') !== undefined &&
  (at(node, 'terraform_version') !== undefined ||
    node.count === 2 ||
    ['values', 'resource_changes', 'planned_values'].some((key) => at(node, key)));

/** `marks` has the shape of `value`, with `true` where the value is to be unknown. */
function marked(
  value: Node | undefined,
  marks: Node | undefined,
  line: number,
  toUnknown: (value: Node | undefined, line: number) => Node | undefined,
): Node | undefined {
  const here = value?.line ?? line;
  if (marks?.kind === 'scalar' && marks.value === true) return toUnknown(value, here);
  if (marks?.kind === 'list' && value?.kind === 'list')
    return listNode(
      value.items.map((item, index) => marked(item, marks.items[index], here, toUnknown) ?? item),
      here,
    );
  if (marks?.kind !== 'object' || value?.kind !== 'object') return value;
  const entries = new Map(value.entries);
  for (const [key, mark] of marks.entries) {
    const child = marked(entries.get(key), mark, here, toUnknown);
    if (child) entries.set(key, child);
  }
  return objectNode(entries, here);
}

const afterApply = (_: Node | undefined, line: number): Node =>
  unknownNode('what is known only after apply', line);

const isEmpty = (value: Node): boolean =>
  value.count === 1 && value.kind !== 'unknown' && (value.kind !== 'scalar' || !value.value);

const sensitive = (value: Node | undefined, line: number): Node | undefined =>
  !value || isEmpty(value) ? value : unknownNode('what Terraform marks as sensitive', line);

function declarationOf(
  resource: Node,
  values: Node | undefined,
  unknowns?: Node,
  sensitives?: Node,
): Declaration[] {
  const type = textOf(at(resource, 'type'));
  if (
    type === undefined ||
    textOf(at(resource, 'mode')) === 'data' ||
    at(resource, 'deposed') ||
    at(resource, 'deposed_key') ||
    values?.kind !== 'object'
  )
    return [];
  const { line } = resource;
  const address = textOf(at(resource, 'address')) ?? type;
  function given(): Node {
    const known = marked(values, unknowns, line, afterApply);
    // The provider marks every yaml_body as sensitive, whatever it holds.
    const shown =
      manifestArgumentOf(type ?? '') === 'yaml_body' ? known : marked(known, sensitives, line, sensitive);
    const entries = shown?.kind === 'object' ? [...shown.entries] : [];
    return objectNode(new Map(entries.filter(([name]) => name !== 'id')), line);
  }
  return [
    {
      type,
      label: address.replace(`${type}.`, ''),
      address,
      line,
      importId: textOf(at(values, 'id')),
      arguments: given,
    },
  ];
}

const resourcesIn = (module: Node | undefined): Node[] => [
  ...itemsOf(at(module, 'resources')),
  ...itemsOf(at(module, 'child_modules')).flatMap(resourcesIn),
];

/** A state's resources as they are, or a plan's as they will be. Its variables and outputs are never read. */
export function parseShowJson(root: Node): Program {
  const changes = itemsOf(at(root, 'resource_changes'));
  if (changes.length === 0) {
    const resources = resourcesIn(at(at(root, 'planned_values') ?? at(root, 'values'), 'root_module'));
    return {
      declarations: resources.flatMap((each) =>
        declarationOf(each, at(each, 'values'), undefined, at(each, 'sensitive_values')),
      ),
      notes: [],
    };
  }
  const isDestroyed = (each: Node): boolean =>
    itemsOf(at(each, 'change', 'actions'))
      .map(textOf)
      .join() === 'delete';
  return {
    declarations: changes.flatMap((each) => {
      const change = at(each, 'change');
      if (isDestroyed(each))
        return declarationOf(each, at(change, 'before'), undefined, at(change, 'before_sensitive')).map(
          (gone) => ({ ...gone, isDestroyed: true }),
        );
      return declarationOf(
        each,
        at(change, 'after'),
        at(change, 'after_unknown'),
        at(change, 'after_sensitive'),
      );
    }),
    notes: [],
  };
}

import { posix } from 'node:path';
import { own, type Json } from '#core/json.ts';
import { isIndex, toPointer } from '#core/pointer.ts';
import type { Body as Fields } from '#providers/kit/code/mapping.ts';
import type { Block, Expression } from '../../code/read/hcl/syntax.ts';
import { InputError } from '../../code/tree.ts';
import type { Step } from '../edit/steps.ts';
import type { Files } from '../files.ts';
import { at, Obstacle, type Spot } from '../obstacle.ts';
import {
  withAttribute,
  withBlock,
  withItem,
  withoutMember,
  withoutPart,
  withPair,
  withValue,
} from './hcl-edit.ts';
import { attributeText, blockText, isBlock } from './hcl-text.ts';
import { editHeredocYaml, isHeredoc, withHeredocText } from './heredoc.ts';
import { attributeIn, constantOf } from './modules.ts';
import { localAt, otherUsers, variableAt, type Instance, type Site } from './sites.ts';

/** They give their argument back, or the same values in another form. */
const TRANSPARENT = [
  'jsonencode',
  'yamlencode',
  'tolist',
  'toset',
  'tomap',
  'tostring',
  'tonumber',
  'tobool',
];
/** Any of their arguments may supply the value. */
const CHOOSING = ['merge', 'try', 'coalesce'];
const LONGEST_CHAIN = 32;

function isWrittenOut(expression: Expression): boolean {
  if (expression.kind === 'tuple') return expression.items.every(isWrittenOut);
  if (expression.kind === 'object') return expression.pairs.flat().every(isWrittenOut);
  return constantOf(expression) !== undefined;
}

const spotOf = ({ file, expression }: Site): Spot => ({ path: file.path, line: expression.line });

/**
 * The edits that might take one step, likeliest first, found by following the code from an argument to where its value
 * is written. None is certain: the caller reads each back. The dead ends are kept in `obstacles`.
 */
export class Ways {
  readonly obstacles: Obstacle[] = [];
  readonly #files: Files;
  readonly #step: Pick<Step, 'value' | 'inserts'>;
  #followed = 0;

  constructor(files: Files, step: Pick<Step, 'value' | 'inserts'>) {
    this.#files = files;
    this.#step = step;
  }

  /** `block` is the instance's own, or one inside it. Without `fields`, all that it takes is attributes. */
  async *inBlock(within: Instance, block: Block, keys: string[], fields: Fields = {}): AsyncGenerator<Files> {
    const { file } = within;
    const { value, inserts } = this.#step;
    const [name = '', ...rest] = keys;
    const field = own(fields, name);
    const isNamed = (other: string | undefined): boolean =>
      other === name || (other !== undefined && other === field?.alias);
    const attribute = block.attributes.find((each) => isNamed(each.name));
    if (attribute) {
      if (rest.length === 0 && value === undefined)
        yield this.#with(file.path, withoutMember(file.text, attribute));
      return yield* this.#inExpression({ file, expression: attribute.value, within }, rest);
    }
    const dynamic = block.blocks.find(({ type, labels }) => type === 'dynamic' && isNamed(labels[0]));
    const collection = dynamic && attributeIn(dynamic, 'for_each');
    if (collection) return yield* this.#inExpression({ file, expression: collection, within }, rest);
    if (!isBlock(field)) {
      if (value !== undefined)
        yield this.#with(
          file.path,
          withAttribute(file.text, block, name, attributeText(this.#nested(rest), field)),
        );
      return;
    }

    const siblings = block.blocks.filter(({ type }) => isNamed(type));
    const [index, inner] =
      field.sort === 'blocks' && rest.length > 0 ? [Number(rest[0]), rest.slice(1)] : [0, rest];
    const child = siblings[index];
    if (child && inner.length > 0) return yield* this.inBlock(within, child, inner, field.body);
    if (value === undefined) {
      const gone = rest.length === 0 ? siblings : siblings.slice(index, index + 1);
      return yield this.#with(file.path, gone.reduceRight(withoutMember, file.text));
    }
    if (siblings.length > 0 && !inserts) return;
    const contents =
      field.sort === 'blocks' && rest.length === 0 && Array.isArray(value) ? value : [this.#nested(inner)];
    const text = contents.map((content) => blockText(name, content, field.body)).join('\n\n');
    yield this.#with(file.path, withBlock(file.text, block, siblings, index, text));
  }

  #with(path: string, text: string): Files {
    return this.#files.with(path, text);
  }

  /** The step's value, inside the objects that the code lacks. */
  #nested(keys: string[]): Json {
    return keys.reduceRight<Json>((inner, key) => ({ [key]: inner }), this.#step.value ?? null);
  }

  async *#inExpression(site: Site, keys: string[]): AsyncGenerator<Files> {
    const { file, expression } = site;
    const { value, inserts } = this.#step;
    const [key = '', ...rest] = keys;
    const inner = (part: Expression, further = keys): AsyncGenerator<Files> =>
      this.#inExpression({ ...site, expression: part }, further);
    const isEmpty = expression.kind === 'literal' && expression.value === null;
    if ((keys.length === 0 && isWrittenOut(expression)) || isEmpty)
      return yield* this.#replaced(site, this.#nested(keys));

    if (expression.kind === 'object' && keys.length > 0) {
      const index = expression.pairs.findIndex(([name]) => constantOf(name) === key);
      const part = expression.pairs[index]?.[1];
      if (part && rest.length === 0 && value === undefined)
        yield this.#with(file.path, withoutPart(file.text, expression, index));
      else if (part) yield* inner(part, rest);
      // A module may take one object for a list of them.
      else if (key === '0' && rest.length > 0) yield* inner(expression, rest);
      else if (value !== undefined)
        yield this.#with(file.path, withPair(file.text, expression, key, this.#nested(rest)));
    } else if (expression.kind === 'tuple' && keys.length > 0) {
      const part = expression.items[isIndex(key) ? Number(key) : 0];
      if (!isIndex(key)) yield* part ? inner(part) : [];
      else if (rest.length === 0 && inserts)
        yield this.#with(file.path, withItem(file.text, expression, Number(key), value ?? null));
      else if (rest.length === 0 && value === undefined)
        yield this.#with(file.path, withoutPart(file.text, expression, Number(key)));
      else if (part) yield* inner(part, rest);
    } else if (expression.kind === 'template' && isHeredoc(expression) && keys.length > 0) {
      const result = this.#trying(() =>
        at(spotOf(site), () =>
          editHeredocYaml(file.text, expression, { ...this.#step, path: toPointer(keys) }),
        ),
      );
      if (typeof result === 'string') yield this.#with(file.path, result);
      else if (result) yield* inner(result, []);
      else this.#computed(site);
    } else if (expression.kind === 'template') {
      const [only, ...others] = expression.parts;
      if (typeof only === 'object' && others.length === 0) yield* inner(only);
      else this.#computed(site);
    } else if (expression.kind === 'call') {
      yield* this.#inCall(site, expression, keys);
    } else if (expression.kind === 'access') {
      const path = expression.keys.map((part) =>
        part.source === 'each.key' ? site.within?.key : constantOf(part),
      );
      if (!path.every((part) => part !== undefined)) this.#computed(site);
      else if (expression.target.kind === 'name')
        yield* this.#referenced(site, [expression.target.name, ...path, ...keys]);
      else yield* inner(expression.target, [...path, ...keys]);
    } else this.#computed(site);
  }

  *#replaced({ file, expression }: Site, value: Json): Generator<Files> {
    if (typeof value === 'string') {
      // A script is base64 on the wire, and plain text in the code.
      const decoded = Buffer.from(value, 'base64').toString();
      const isEncoded = decoded.includes('\n') && Buffer.from(decoded).toString('base64') === value;
      for (const text of isEncoded && !/^"[\w+/=]*"$/.test(expression.source) ? [decoded, value] : [value]) {
        if (isHeredoc(expression) && text.endsWith('\n'))
          yield this.#with(file.path, withHeredocText(file.text, expression, text));
        yield this.#with(file.path, withValue(file.text, expression, text));
      }
    } else yield this.#with(file.path, withValue(file.text, expression, value));
  }

  async *#inCall(
    site: Site,
    { name, operands }: Extract<Expression, { kind: 'call' }>,
    keys: string[],
  ): AsyncGenerator<Files> {
    const [first, second] = operands;
    const inner = (expression: Expression, further = keys): AsyncGenerator<Files> =>
      this.#inExpression({ ...site, expression }, further);
    const key = constantOf(second);
    if (first && [...TRANSPARENT, 'base64encode', 'yamldecode'].includes(name)) yield* inner(first);
    else if (first && name === 'lookup' && key !== undefined) yield* inner(first, [key, ...keys]);
    // A later argument of `merge` wins. The last of `try` is a default that every instance shares.
    else if (CHOOSING.includes(name))
      for (const operand of name === 'merge' ? operands.toReversed() : operands) yield* inner(operand);
    else this.#computed(site);
  }

  async *#referenced(site: Site, reference: string[]): AsyncGenerator<Files> {
    const [scope, name = '', ...keys] = reference;
    const { file, within } = site;
    if (++this.#followed > LONGEST_CHAIN) return this.#computed(site);
    const collection = within && attributeIn(within.block, 'for_each');
    if (scope === 'each' && name === 'value' && collection && within.key !== undefined)
      return yield* this.#inExpression({ ...site, expression: collection }, [within.key, ...keys]);
    if (scope !== 'var' && scope !== 'local') return this.#computed(site);

    const caller = scope === 'var' ? within?.caller : undefined;
    let target: Site | undefined;
    try {
      if (scope === 'local') target = await localAt(this.#files, site, name);
      else if (!caller) target = await variableAt(this.#files, posix.dirname(file.path), name);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      return void this.obstacles.push(error);
    }
    const others = await otherUsers(this.#files, site, reference);
    if (others.length > 0) {
      const message = `Its value comes from ${scope}.${name}, which others use too. Change that for all of them, or give this resource a value of its own.`;
      this.obstacles.push(new Obstacle(message, spotOf(target ?? site), others));
    } else if (caller) yield* this.inBlock(caller, caller.block, [name, ...keys]);
    else if (target) yield* this.#inExpression(target, keys);
    else this.#computed(site);
  }

  #trying<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Obstacle) this.obstacles.push(error);
      else if (!(error instanceof InputError)) throw error;
      return undefined;
    }
  }

  /** An expression may hold a secret, so it is pointed at and not quoted. */
  #computed(site: Site): void {
    const message = `Its value is computed by the expression on line ${site.expression.line} of ${site.file.path}. Change what that is computed from.`;
    this.obstacles.push(new Obstacle(message, spotOf(site)));
  }
}

import { posix } from 'node:path';
import { same } from '#core/diff.ts';
import { isError } from '#core/issue.ts';
import { equal, isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, keysOf, toPointer } from '#core/pointer.ts';
import { rootNode } from '#core/schema-node.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { Definition } from '../../code/import/definition.ts';
import { manifestArgumentOf } from '../../code/read/terraform/manifests.ts';
import { applyStep, stepsBetween, type Step } from '../edit/steps.ts';
import type { Files } from '../files.ts';
import type { Holder } from '../holder.ts';
import { isManifestOf } from '../kustomize/holder.ts';
import { labelOf, Obstacle, type Spot } from '../obstacle.ts';
import type { Subject } from '../subject.ts';
import { argumentsFor, comparable, inputsFor, isField } from './arguments.ts';
import { callsOf, readRoot, rootsUnder } from './modules.ts';
import { declaredAt, titleOf, type Declared, type Instance } from './sites.ts';
import { Ways } from './ways.ts';

/** Each try reads the whole root module again. */
const MOST_TRIES = 24;

function defines(
  { kind, document, parent, id }: Definition,
  { codeKind, isManifest, stored }: Subject,
): boolean {
  if (!kind) return isManifest && isManifestOf(document, stored.document);
  if (kind.path !== codeKind?.path || (parent ?? stored.parent) !== stored.parent) return false;
  return id === stored.id || getAt(document, kind.namePath) === stored.name;
}

const spotOf = ({ file = '', reading }: Definition, path: string): Spot => ({
  path: file,
  line: reading.lineOf(path),
});

/** A module's default is not read, so an input is unset in so many words, and not left to it. */
function unsetting(step: Step, before: JsonObject, isWholeField: boolean): Step {
  if (step.value !== undefined || !isWholeField) return step;
  return { ...step, value: Array.isArray(getAt(before, step.path)) ? [] : null };
}

/** One step of the document, as steps in the arguments of its block. */
function inArguments({ kind, document }: Definition, { instance, vendor }: Declared, step: Step): Step[] {
  if (!kind) return [{ ...step, path: `/${manifestArgumentOf(instance.block.labels[0] ?? '')}${step.path}` }];
  const [before = {}, after = {}] = [document, applyStep(document, step)].map((each) =>
    argumentsFor(kind, each),
  );
  if (!vendor) return stepsBetween(before, after);
  const [old, now] = [inputsFor(vendor.resource, before), inputsFor(vendor.resource, after)];
  if (!equal(comparable(old.unreachable), comparable(now.unreachable))) return [];
  return stepsBetween(old.inputs, now.inputs).map((each) => {
    const keys = keysOf(each.path);
    const isSwitch = Object.values(vendor.resource.inputs).some(({ onlyWith }) => onlyWith === keys[0]);
    const inInputs = unsetting(
      each,
      old.inputs,
      !isSwitch && (keys.length === 1 || isField(kind.mapping.body, keys)),
    );
    return { ...inInputs, path: toPointer([...vendor.keys, ...keys]) };
  });
}

/** The other calls of the local modules that an edit was made in, or beneath. */
async function otherCalls(files: Files, instance: Instance, edited: string[]): Promise<string[]> {
  const others: string[] = [];
  let isBeneath = false;
  for (let inner = instance; inner.caller; inner = inner.caller) {
    const { caller } = inner;
    const folder = posix.dirname(inner.file.path);
    isBeneath ||= edited.some((path) => posix.dirname(path) === folder);
    for (const { file, block } of isBeneath ? await callsOf(files, folder) : [])
      if (file.path !== caller.file.path || titleOf(block) !== titleOf(caller.block))
        others.push(`${titleOf(block)} in ${file.path}`);
  }
  return others;
}

/** Edits one resource of one root module. */
class Editor {
  readonly #root: string;
  readonly #own: Definition;
  readonly #subject: Subject;
  #obstacles: Obstacle[] = [];

  constructor(root: string, own: Definition, subject: Subject) {
    this.#root = root;
    this.#own = own;
    this.#subject = subject;
  }

  /** The first way of taking the step that reads back as that change, to this resource alone. */
  async take(files: Files, document: JsonObject, step: Step): Promise<Files> {
    const current = { ...this.#own, document };
    const spot = spotOf(current, step.path);
    const steps = inArguments(current, await this.#declared(files), step);
    if (steps.length === 0)
      throw new Obstacle(
        `This code has no argument that sets ${labelOf(this.#subject.schema, step.path)} like that.`,
        spot,
      );
    this.#obstacles = [];
    let tries = 0;
    for await (const edited of this.#ways(files, steps)) {
      if (await this.#readsBack(files, edited, applyStep(document, step), spot)) return edited;
      if (++tries === MOST_TRIES) break;
    }
    const unsure = new Obstacle(
      `No edit of the code read back as exactly this change to ${labelOf(this.#subject.schema, step.path)}.`,
      spot,
    );
    const obstacle = this.#obstacles.find(({ others }) => others.length > 0) ?? this.#obstacles[0] ?? unsure;
    if (obstacle === unsure) throw unsure;
    throw new Obstacle(
      obstacle.message.replace(/^Its value/, () => labelOf(this.#subject.schema, step.path)),
      obstacle.spot,
      obstacle.others,
    );
  }

  #isOwn({ address, kind }: Definition): boolean {
    return address === this.#own.address && kind?.path === this.#own.kind?.path;
  }

  #declared(files: Files): Promise<Declared> {
    return declaredAt(files, this.#root, this.#own.address ?? '', this.#own.kind?.mapping.terraform);
  }

  async *#ways(files: Files, [step, ...later]: Step[]): AsyncGenerator<Files> {
    if (!step) return yield files;
    const { instance, vendor } = await this.#declared(files);
    const ways = new Ways(files, step);
    const fields = vendor ? undefined : this.#own.kind?.mapping.body;
    for await (const edited of ways.inBlock(instance, instance.block, keysOf(step.path), fields))
      yield* this.#ways(edited, later);
    this.#obstacles.push(...ways.obstacles);
    // A block that sets nothing is not among the arguments, yet it is there to be filled.
    const parts = isObject(step.value) && !step.inserts ? Object.entries(step.value) : [];
    if (parts.length > 0)
      yield* this.#ways(files, [
        ...parts.map(([key, value]) => ({ path: childPointer(step.path, key), value })),
        ...later,
      ]);
  }

  async #readsBack(before: Files, after: Files, expected: JsonObject, spot: Spot): Promise<boolean> {
    const [was, now] = await Promise.all([readRoot(before, this.#root), readRoot(after, this.#root)]);
    const errorsIn = ({ definitions, notes }: typeof was): number =>
      [...notes, ...definitions.flatMap(({ reading }) => reading.notes)].filter(isError).length;
    const normal = (document: Json): Json | undefined => (this.#own.kind ? comparable(document) : document);
    const own = now.definitions.find((each) => this.#isOwn(each));
    if (!own || errorsIn(now) > errorsIn(was) || now.definitions.length !== was.definitions.length)
      return false;
    if (!same(rootNode(this.#subject.schema), normal(own.document), normal(expected))) return false;

    const edited = [...after.edits.keys()].filter((path) => after.edits.get(path) !== before.edits.get(path));
    const changed = was.definitions.filter(
      (each, index) =>
        each.address !== own.address && !equal(each.document, now.definitions[index]?.document),
    );
    const others = [
      ...changed.map(({ address, file }) => `${address} in ${file}`),
      ...(await otherCalls(after, (await this.#declared(after)).instance, edited)),
    ];
    const message =
      'Its value is written in a place that others share. Change it for all of them, or give this resource a value of its own.';
    if (others.length > 0) this.#obstacles.push(new Obstacle(message, spot, others));
    return others.length === 0;
  }
}

/** The one resource in the Terraform under a folder that is the subject. Undefined when all was read and none is. */
export async function terraformHolder(
  files: Files,
  folder: string,
  subject: Subject,
): Promise<Holder | undefined> {
  if (!subject.codeKind && !subject.isManifest) return undefined;
  const roots = await Promise.all(
    (await rootsUnder(files, folder)).map(async (root) => ({ root, ...(await readRoot(files, root)) })),
  );
  const all = roots.flatMap(({ root, definitions, notes }) =>
    definitions.filter((each) => defines(each, subject)).map((own) => ({ root, own, notes })),
  );
  const isCertain = ({ own }: (typeof all)[number]): boolean =>
    own.id === subject.stored.id || (own.kind !== undefined && own.parent !== undefined);
  const [found, ...twins] = all.some(isCertain) ? all.filter(isCertain) : all;
  if (!found) {
    const fault = roots.flatMap(({ notes }) => notes).find(isError);
    if (!fault) return undefined;
    throw new Obstacle(`It is not in the Terraform that could be read. ${fault.message}`, {
      path: fault.file ?? folder,
      line: fault.line,
    });
  }
  const { root, own } = found;
  const spot = { path: own.file ?? root, line: own.line };
  if (twins.length > 0) {
    const places = joinWords(
      [found, ...twins].map((each) => `${each.own.address} in ${each.root}`),
      'and',
      4,
    );
    throw new Obstacle(
      `${places} each define one of this name, so its place is not certain. Narrow the repository's path.`,
      spot,
    );
  }
  const override = files
    .under(root, 'direct')
    .find((path) => /(?:^|[/_])override\.tf$|\.tf\.json$/.test(path));
  return {
    spot,
    isCertain: isCertain(found),
    document: own.document,
    computed: [...own.reading.unread],
    spotOf: async (path) => spotOf(own, path),
    async edit(steps) {
      if (override)
        throw new Obstacle(`${override} is not read, and may set the same values.`, { path: override });
      const editor = new Editor(root, own, subject);
      let [edited, { document }] = [files, own];
      for (const step of steps)
        [edited, document] = [await editor.take(edited, document, step), applyStep(document, step)];
      return { files: edited, alsoChanges: [] };
    },
  };
}

import type { VendorModule } from '#providers/kit/code/modules.ts';
import { textOf, type Node, type ObjectNode } from '../../tree.ts';
import { evaluate } from '../hcl/evaluate.ts';
import type { Block } from '../hcl/syntax.ts';
import { isNull } from '../hcl/values.ts';
import type { Declaration, Program } from '../program.ts';
import { argumentsOf, attributeOf, instancesOf, REPETITIONS, suffixOf, type Instances } from './blocks.ts';
import { manifestArgumentOf } from './manifests.ts';
import { isPlainFile, localFolderOf, type Module } from './module.ts';
import type { Sources } from './sources.ts';
import { argumentsFrom, namedByKey, vendorModuleAt, type Remark } from './vendor-modules.ts';

const TOP_LEVEL_BLOCKS = [
  'terraform',
  'provider',
  'variable',
  'locals',
  'resource',
  'data',
  'ephemeral',
  'module',
  'output',
  'import',
  'moved',
  'removed',
  'check',
  'action',
];

/** What a module call says to Terraform, and not to the module. */
const CALL_ARGUMENTS = [...REPETITIONS, 'source', 'version', 'providers', 'depends_on'];

/** What the caller can make a definition of. Other resources are neither expanded nor evaluated. */
export interface Vocabulary {
  types: string[];
  modules: VendorModule[];
}

/** Gathers the resources of a root module and of every module that it calls. */
export class Collector {
  readonly program: Program = { declarations: [], notes: [] };
  readonly #sources: Sources;
  readonly #vocabulary: Vocabulary;
  /** The ids of `import` blocks, by the address of their resource. */
  readonly #importIds = new Map<string, string | undefined>();
  /** A module that is called several times says each thing once. */
  readonly #said = new Set<string>();

  constructor(sources: Sources, vocabulary: Vocabulary) {
    this.#sources = sources;
    this.#vocabulary = vocabulary;
  }

  collect(module: Module): void {
    const { attributes, blocks } = module.body;
    for (const stray of [...attributes, ...blocks.filter(({ type }) => !TOP_LEVEL_BLOCKS.includes(type))]) {
      const name = 'name' in stray ? stray.name : stray.type;
      this.#note(
        stray.line,
        `Not valid Terraform: ${name} is outside any resource, so it is left out.`,
        'error',
      );
    }
    for (const block of module.blocksOf('import')) {
      const [to, id] = [attributeOf(block, 'to'), attributeOf(block, 'id')];
      if (to && id) this.#importIds.set(to.source, textOf(evaluate(id, module.scope)));
    }
    for (const block of blocks) {
      if (block.type === 'resource') this.#resource(module, block);
      if (block.type === 'module') this.#call(module, block);
    }
  }

  /** Names the files of a module that are not read. */
  passOver(paths: string[]): void {
    for (const file of paths.filter((path) => !isPlainFile(path) && this.#isNew(path))) {
      const what = file.endsWith('.json') ? "Terraform's JSON syntax" : 'an override file';
      const message = `Skipped: ${what} is not read, so what it sets is missing from the definitions beside it.`;
      this.program.notes.push({ path: '', file, severity: 'warning', message, isAboutOthers: true });
    }
  }

  #isNew(said: string): boolean {
    return !this.#said.has(said) && Boolean(this.#said.add(said));
  }

  #note(line: number, message: string, severity?: 'error'): void {
    if (this.#isNew(`${line} ${message}`))
      this.program.notes.push(this.#sources.note(line, message, severity));
  }

  #told<Found extends Instances>(found: Found, line: number): Found['instances'] {
    if (found.remark !== undefined) this.#note(line, found.remark);
    return found.instances;
  }

  #declare(type: string, label: string, line: number, given: () => Node, more: Partial<Declaration>): void {
    const sources = this.#sources;
    const localised = (): Node => sources.locating(() => sources.localised(given(), line));
    this.program.declarations.push({ type, label, ...sources.locate(line), arguments: localised, ...more });
  }

  #resource(module: Module, block: Block): void {
    const { labels, line } = block;
    const [type = '', name = ''] = labels;
    const holder = manifestArgumentOf(type);
    const isWanted = holder !== undefined || this.#vocabulary.types.includes(type);
    if (!isWanted && !this.#isNew(String(line))) return;
    const instances = isWanted
      ? this.#told(instancesOf(block, module.scope), line)
      : [{ suffix: '', scope: module.scope }];
    const text = attributeOf(block, holder ?? '');
    for (const { suffix, scope } of instances) {
      const address = `${module.prefix}${type}.${name}${suffix}`;
      this.#declare(type, module.prefix + name + suffix, line, () => argumentsOf(block, scope, REPETITIONS), {
        address,
        importId: this.#importIds.get(address),
        // After a directive, the lines of the text are no longer those of the file.
        isHeredoc: text?.source.startsWith('<<') && !text.source.includes('%{'),
      });
    }
  }

  #call(module: Module, call: Block): void {
    const { line } = call;
    const local = module.called(call);
    const folder = localFolderOf(call, module.folder);
    if (local && folder !== undefined) {
      this.passOver(this.#sources.filesOf(folder));
      for (const instance of this.#told(local, line)) this.collect(instance.module);
      return;
    }
    const source = attributeOf(call, 'source');
    const vendor =
      source && vendorModuleAt(textOf(evaluate(source, module.scope)) ?? '', this.#vocabulary.modules);
    if (!vendor) {
      const advice =
        folder === undefined
          ? 'Import what `terraform show -json` prints to read them'
          : 'Import a folder that holds them too';
      return this.#note(line, `Skipped: a module's resources are in its own files. ${advice}.`);
    }
    for (const { suffix, scope } of this.#told(instancesOf(call, module.scope), line)) {
      const inputs = argumentsOf(call, scope, CALL_ARGUMENTS);
      this.#vendorCall(vendor, `${module.prefix}module.${call.labels[0]}${suffix}`, inputs);
    }
  }

  #vendorCall({ resources, registry }: VendorModule, address: string, inputs: ObjectNode): void {
    const sources = this.#sources;
    const { file } = sources.locate(inputs.line);
    /** An entry may be written in another file. It is then found at the call. */
    const inCall = (line: number): number => (sources.locate(line).file === file ? line : inputs.line);
    const before = this.program.declarations.length;
    for (const resource of resources) {
      for (const [suffix, given] of resource.each === undefined
        ? [['', inputs] as const]
        : this.#entriesOf(resource.each, inputs)) {
        sources.budget.spend(given.count, inputs.line);
        const { node, remarks } = argumentsFrom(resource, given);
        const line = inCall(given.line);
        const caveat: Remark = {
          line,
          message: `Only the inputs given here are read, and not the defaults of ${registry}.`,
        };
        this.#declare(resource.type, address + suffix, line, () => node, {
          address: address + suffix,
          remarks: [caveat, ...remarks].map((remark) => ({
            ...remark,
            line: sources.locate(inCall(remark.line)).line,
          })),
        });
      }
    }
    if (this.program.declarations.length === before)
      this.#note(inputs.line, 'Skipped: this call gives the module no definition that can be read.');
  }

  #entriesOf(name: string, inputs: ObjectNode): [suffix: string, entry: ObjectNode][] {
    const map = inputs.entries.get(name);
    if (!map || isNull(map)) return [];
    const unread = (what: string, node: Node): [] => {
      const reason =
        node.kind === 'unknown'
          ? `needs a value in place of ${node.source}${node.cause ? `: ${node.cause}` : ''}`
          : 'must be a map';
      this.#note(node.line, `Skipped: ${what} ${reason}.`);
      return [];
    };
    if (map.kind !== 'object') return unread(name, map);
    for (const gap of map.gaps) unread(`a part of ${name}`, gap);
    this.#sources.budget.expand(map.entries.size, map.line);
    return [...map.entries].flatMap(([key, entry]): [string, ObjectNode][] =>
      entry.kind === 'object'
        ? [[`.${name}${suffixOf(key)}`, namedByKey(key, entry)]]
        : unread(name + suffixOf(key), entry),
    );
  }
}

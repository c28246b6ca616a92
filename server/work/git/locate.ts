import { addressPath, type Address } from '#core/address.ts';
import type { GitPlace } from '#core/api/git.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { Origin, OriginFolder } from '#providers/provider.ts';
import { covers, type Scope } from '#server/base/access/scopes.ts';
import type { ReadSources } from '../read-sources.ts';
import { pathIn, type Files } from './files.ts';
import type { Holder } from './holder.ts';
import { withoutCredentials } from './hosts/addresses.ts';
import type { Hosts } from './hosts/hosts.ts';
import { manifestHolder } from './kustomize/holder.ts';
import { Obstacle } from './obstacle.ts';
import type { Repository } from './repository.ts';
import type { Subject } from './subject.ts';
import { terraformHolder } from './terraform/holder.ts';

export interface LocateSources extends ReadSources {
  hosts: Hosts;
}

/** The files that make a resource, on one branch. */
export interface Home {
  repository: Repository;
  branch: string;
  folder: string;
  commit: string;
  files: Files;
  holder: Holder;
  /** Finds the resource in another state of the same repository. */
  holderIn(files: Files): Promise<Holder | undefined>;
}

/** As much as is known of where a resource is written. It has a `home` or an `obstacle`. */
export interface Location {
  tool?: string;
  place?: GitPlace;
  home?: Home;
  obstacle?: string;
}

async function lookIn(
  repository: Repository,
  wanted: { branch?: string; path: string },
  holderIn: Home['holderIn'],
): Promise<Location | undefined> {
  let { branch } = wanted;
  try {
    branch ??= await repository.defaultBranch();
    const commit = await repository.head(branch);
    const files = await repository.filesAt(commit);
    const holder = await holderIn(files);
    const home = holder && { repository, branch, folder: wanted.path, commit, files, holder, holderIn };
    return home && { home, place: repository.placeOf(branch, home.holder.spot) };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    const place = branch !== undefined && error.spot && repository.placeOf(branch, error.spot);
    return { place: place || { repository: repository.name, ...wanted }, obstacle: error.message };
  }
}

async function inFolder(
  { hosts }: LocateSources,
  subject: Subject,
  origin: Origin,
  given: OriginFolder,
): Promise<Location | undefined> {
  const folder = { ...given, path: pathIn('.', given.path) };
  const { url, branch, path } = folder;
  const repository = hosts.at(url);
  const obstacle = origin.obstacle ?? folder.obstacle;
  if (!repository) {
    const place = { repository: withoutCredentials(url), branch, path };
    return {
      place,
      obstacle: obstacle ?? `No host under \`git\` in the configuration serves ${place.repository}.`,
    };
  }
  if (folder.obstacle !== undefined)
    return { place: repository.placeOf(branch ?? (await repository.defaultBranch()), { path }), obstacle };
  const wanted = origin.manifest ?? subject.stored.document;
  const found = await lookIn(repository, { branch, path }, (files) => manifestHolder(files, folder, wanted));
  return obstacle === undefined ? found : { place: found?.place, obstacle };
}

async function byOrigin(sources: LocateSources, subject: Subject, origin: Origin): Promise<Location> {
  const found: Location[] = [];
  for (const folder of origin.folders.toReversed())
    found.push((await inFolder(sources, subject, origin, folder)) ?? {});
  // A later source that could not be read may be the one that wins, but the plan compares each value with the live one.
  const best = found.find(({ home }) => home) ?? found.find(({ obstacle }) => obstacle);
  if (best) return best;
  const last = origin.folders.at(-1);
  if (!last) return { obstacle: origin.obstacle ?? 'Its tool names no source.' };
  const repository = sources.hosts.at(last.url)?.name ?? withoutCredentials(last.url);
  const place = { repository, branch: last.branch, path: pathIn('.', last.path) };
  return { place, obstacle: `No file under ${place.path} in ${repository} defines it.` };
}

/** Other resources of its kind and name that the same entry of the configuration covers. */
function namesakesOf(
  { estate }: LocateSources,
  { address, stored, isManifest }: Subject,
  scopes: Scope[],
): number {
  // A manifest names its namespace, so only another cluster could hold its twin.
  const mayBeMeant = (other: Address): boolean =>
    scopes.some((scope) => covers(scope, other)) && (!isManifest || other.parent === address.parent);
  return estate.indexes
    .flatMap((index) => index.resources(address.kind))
    .filter(
      (other) =>
        other.stored.name === stored.name && other.key !== addressPath(address) && mayBeMeant(other.address),
    ).length;
}

async function byConfiguration(sources: LocateSources, subject: Subject): Promise<Location[]> {
  const { hosts } = sources;
  const entries = hosts.all.flatMap(({ id, repositories }) =>
    repositories
      .filter(({ scopes }) => scopes.some((scope) => covers(scope, subject.address)))
      .map((entry) => ({ id, ...entry })),
  );
  const found = entries.flatMap(({ id, name, branch, path: given, scopes }) => {
    const path = pathIn('.', given);
    const readers: [string, Home['holderIn']][] = [
      ['Terraform', (files) => terraformHolder(files, path, subject)],
    ];
    if (subject.isManifest)
      readers.push([
        'Git',
        (files) => manifestHolder(files, { path, depth: 'deep' }, subject.stored.document),
      ]);
    return readers.map(async ([tool, holderIn]): Promise<Location[]> => {
      const location = await lookIn(hosts.repository(id, name), { branch, path }, holderIn);
      if (!location?.home) return location ? [location] : [];
      if (location.home.holder.isCertain || namesakesOf(sources, subject, scopes) === 0)
        return [{ ...location, tool }];
      const obstacle = `${location.place?.path} defines one of this name, but not for which cluster, and the repository's scopes cover several. Narrow them.`;
      return [{ place: location.place, obstacle }];
    });
  });
  return (await Promise.all(found)).flat();
}

/** Asks the cluster first, and then looks in the configured repositories. It rejects when a host or the cluster fails. */
export async function locate(sources: LocateSources, subject: Subject): Promise<Location> {
  const { address, stored } = subject;
  const origin = await sources.connections.get(address.connection).adapter.originOf?.(stored);
  const tool = origin && stored.owner?.tool;
  const said = origin && { ...(await byOrigin(sources, subject, origin)), tool };
  // A cluster may know its repository by an address of its own, and the configuration then says which it is.
  const isConclusive = ({ url, obstacle }: OriginFolder): boolean =>
    Boolean(origin?.obstacle ?? obstacle ?? sources.hosts.at(url));
  if (said && origin.folders.some(isConclusive)) return said;

  const found = await byConfiguration(sources, subject);
  const homes = found.filter(({ home }) => home);
  const [first] = homes;
  if (first && homes.length === 1) return { ...first, tool: tool ?? first.tool };
  if (first) {
    const places = joinWords(
      homes.map(({ place }) => `${place?.path} in ${place?.repository}`),
      'and',
      4,
    );
    return {
      tool: tool ?? first.tool,
      place: first.place,
      obstacle: `It is defined in ${places}, so its place is not certain.`,
    };
  }
  if (said)
    return found[0]
      ? { ...said, place: found[0].place, obstacle: `${said.obstacle} ${found[0].obstacle}` }
      : said;
  return found[0] ?? { obstacle: 'No GitOps tool marks it, and no configured repository defines it.' };
}

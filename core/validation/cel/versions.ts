import { celFunc, type CelFunc } from '@bufbuild/cel';
import { BOOL, comparisons, fail, MAP, opaque, STRING } from './kit.ts';

interface Version {
  release: [major: bigint, minor: bigint, patch: bigint];
  prerelease: string[];
}

function parseVersion(text: string): Version | undefined {
  const match = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-([\da-z.-]+))?(?:\+[\da-z.-]+)?$/i.exec(text);
  const [, major, minor = '', patch = '', suffix] = match ?? [];
  const prerelease = suffix?.split('.') ?? [];
  if (major === undefined || prerelease.some((part) => /^(?:0\d+)?$/.test(part))) return undefined;
  return { release: [BigInt(major), BigInt(minor), BigInt(patch)], prerelease };
}

/** With `normalise`, "v01.2" is 1.2.0. */
function parseLoosely(text: string, normalise: boolean): Version | undefined {
  if (!normalise) return parseVersion(text);
  const [, major, minor = '0', patch = '0', rest = ''] =
    /^v?(\d+)(?:\.(\d+)(?:\.(\d+)(.*))?)?$/.exec(text) ?? [];
  return major === undefined ? undefined : parseVersion([major, minor, patch].map(BigInt).join('.') + rest);
}

function comparePart(a: string, b: string | undefined): number {
  if (b === undefined) return 1;
  const [isNumberA, isNumberB] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (isNumberA !== isNumberB) return isNumberA ? -1 : 1;
  return isNumberA ? Number(a) - Number(b) : Number(a > b) - Number(a < b);
}

/** Precedence as semver.org gives it. */
function compare(a: Version, b: Version): number {
  const differences = [
    ...a.release.map((part, index) => Number(part - (b.release[index] ?? 0n))),
    Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0),
    ...a.prerelease.map((part, index) => comparePart(part, b.prerelease[index])),
    a.prerelease.length - b.prerelease.length,
  ];
  return differences.find((difference) => difference !== 0) ?? 0;
}

const semver = opaque<Version>('semver', ({ release, prerelease }) => [...release, ...prerelease]);

export const versionFunctions: CelFunc[] = [
  ...semver.parsers('isSemver', parseVersion),
  celFunc('isSemver', [STRING, BOOL], BOOL, (text, normalise) => parseLoosely(text, normalise) !== undefined),
  celFunc('semver', [STRING, BOOL], MAP, (text, normalise) =>
    semver.wrap(parseLoosely(text, normalise) ?? fail('not a semver')),
  ),
  ...comparisons(semver, compare),
  ...semver.methods({
    major: ({ release }) => release[0],
    minor: ({ release }) => release[1],
    patch: ({ release }) => release[2],
  }),
];

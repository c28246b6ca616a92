import type { GitPlan } from '#core/api/git.ts';
import { diff } from '#core/diff.ts';
import { describeValue } from '#core/form/words.ts';
import { equal, type Json, type JsonObject } from '#core/json.ts';
import { getAt, overlaps, type Pointer } from '#core/pointer.ts';
import { hiddenTexts, visibleDocument } from '#core/redaction/documents.ts';
import { holdsHidden, isHidden, nodeAt, type Secrecy } from '#core/schema-node.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { routeOf, type Clash } from './edit/steps.ts';
import type { Files } from './files.ts';
import type { Edited, Holder } from './holder.ts';
import type { Home, Location } from './locate.ts';
import { labelOf, Obstacle } from './obstacle.ts';
import { patchOfDocument, patchOfFiles } from './patch.ts';
import { hunksOf, lineJudge } from './preview.ts';
import type { Subject } from './subject.ts';
import { argumentsFor } from './terraform/arguments.ts';

/** One resource's change, ready to be made in its files. Both documents have placeholders for their secrets. */
export interface ResourceEdit {
  subject: Subject;
  live: JsonObject;
  intended: JsonObject;
}

export interface Planned {
  /** For a reader from whom this much is hidden. */
  planAt: (level: Secrecy) => GitPlan;
  /** Only when a pull request can be opened. */
  home?: Home;
}

/** A secret is never committed, and sensitive text only where the file holds some already. */
async function refuseHidden(
  { subject: { schema }, live, intended }: ResourceEdit,
  holder: Holder,
  secrets: string[],
): Promise<void> {
  for (const { path, after } of diff(schema, live, intended)) {
    const node = nodeAt(schema, path);
    const refuse = async (reason: string): Promise<never> => {
      throw new Obstacle(`${labelOf(schema, path)} ${reason}`, await holder.spotOf(path));
    };
    if (isHidden(node, 'secrets')) await refuse('is a secret, and a secret is never committed.');
    if (!equal(redactCopies(after, secrets), after))
      await refuse('holds a copy of a secret, and a secret is never committed.');
    if (isHidden(node, 'sensitive') && getAt(holder.document, path) === undefined)
      await refuse('may hold a secret and is not written out in the file, so it is not put there.');
  }
}

const LONGEST_QUOTED = 80;

/** Viewers read it too, so it gives the two values only where nothing in them is hidden from anyone. */
function disagreement({ schema, stored }: Subject, holder: Holder, { path, inFile, live }: Clash): string {
  const node = nodeAt(schema, path);
  const hidden = [stored.document, holder.document].flatMap((each) => hiddenTexts(schema, each, 'sensitive'));
  const values = [live ?? null, inFile ?? null];
  const words = values.map((value) => describeValue(node.schema, value));
  const mayQuote =
    !isHidden(node, 'sensitive') &&
    !holdsHidden(node, 'sensitive') &&
    equal(redactCopies(values, hidden), values) &&
    words.every(({ length }) => length <= LONGEST_QUOTED);
  return (
    `is not the same in the file${mayQuote ? ` (${words[1]})` : ''} as it is live${mayQuote ? ` (${words[0]})` : ''}. ` +
    "Most likely it was changed outside Git: apply the file's value directly, then make this edit again. " +
    'If a commit is on its way instead, wait for it.'
  );
}

/**
 * Makes the change in the files. `isRepeat` is for a change that has passed on its own, and now follows others in one
 * pull request: they may have made it already, in a base that they share.
 */
export async function editFor(
  resourceEdit: ResourceEdit,
  holder: Holder,
  isRepeat = false,
): Promise<Edited | undefined> {
  const { subject, live, intended } = resourceEdit;
  const refuse = async (path: Pointer, reason: string): Promise<never> => {
    throw new Obstacle(`${labelOf(subject.schema, path)} ${reason}`, await holder.spotOf(path));
  };
  if (holder.document.apiVersion !== live.apiVersion)
    await refuse(
      '/apiVersion',
      'is another in the file than the one that Fleetform edits, so its fields may differ.',
    );
  for (const { path } of diff(subject.schema, live, intended)) {
    if (holder.computed.some((computed) => overlaps(path, computed)))
      await refuse(
        path,
        'is computed, so the file does not hold its value. Change what it is computed from.',
      );
  }
  const { steps, clashes } = routeOf(subject.schema, { file: holder.document, live, intended });
  for (const clash of clashes) {
    const { path, inFile } = clash;
    if (inFile !== undefined) await refuse(path, disagreement(subject, holder, clash));
    if (!isRepeat) await refuse(path, 'is not in the file, so Git cannot take it away. Apply that directly.');
  }
  return steps.length > 0 ? holder.edit(steps, subject.schema) : undefined;
}

const spelling =
  ({ codeKind, address }: Subject) =>
  (document: JsonObject): Json => [address.parent, codeKind ? argumentsFor(codeKind, document) : null];

async function diffsOf(
  resourceEdit: ResourceEdit,
  holder: Holder,
  files: Files,
): Promise<(level: Secrecy) => GitPlan['files']> {
  const { subject, intended } = resourceEdit;
  const texts = await Promise.all(
    [...files.edits.keys()].map(async (path) => ({ path, ...(await files.exactly(path)) })),
  );
  return (level) => {
    const mayShow = lineJudge(
      subject.schema,
      level,
      [holder.document, subject.stored.document, intended],
      spelling(subject),
    );
    const visible = (document: JsonObject): JsonObject => visibleDocument(subject.schema, document, level);
    const isAllVisible =
      diff(subject.schema, resourceEdit.live, intended).length ===
      diff(subject.schema, visible(resourceEdit.live), visible(intended)).length;
    return texts.map(({ path, before, after }) => ({
      path,
      diff: isAllVisible ? hunksOf(path, before, after, mayShow) : undefined,
    }));
  };
}

/** What a change does to the files at a location, or why it cannot be made there. `credentials` are the gateway's. */
export async function planAt(
  location: Location,
  resourceEdit: ResourceEdit,
  credentials: string[],
): Promise<Planned> {
  const { subject, intended } = resourceEdit;
  const refused = (plan: Partial<GitPlan>): Planned => ({
    planAt: () => ({
      files: [],
      alsoChanges: [],
      patch: patchOfDocument(subject, resourceEdit.live, intended),
      ...plan,
    }),
  });
  const { home, place, obstacle } = location;
  if (!home) return refused({ place, obstacle });
  const { repository, branch, holder } = home;
  try {
    await refuseHidden(resourceEdit, holder, [
      ...credentials,
      ...hiddenTexts(subject.schema, subject.stored.document, 'secrets'),
    ]);
    const edited = await editFor(resourceEdit, holder);
    const spot = await holder.spotOf(diff(subject.schema, resourceEdit.live, intended)[0]?.path ?? '');
    if (!edited) throw new Obstacle('The file has this already, and it is not live yet.', spot);
    const diffsAt = await diffsOf(resourceEdit, holder, edited.files);
    const [path = spot.path] = edited.files.edits.has(spot.path) ? [] : edited.files.edits.keys();
    return {
      home,
      planAt(level) {
        const files = diffsAt(level);
        const patch = patchOfFiles(subject, files) ?? patchOfDocument(subject, resourceEdit.live, intended);
        return {
          place: repository.placeOf(branch, path === spot.path ? spot : { path }),
          files,
          alsoChanges: edited.alsoChanges,
          sharedFiles: edited.sharedFiles,
          patch,
        };
      },
    };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return refused({
      place: repository.placeOf(branch, error.spot ?? holder.spot),
      obstacle: error.message,
      alsoChanges: error.others,
    });
  }
}

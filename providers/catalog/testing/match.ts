import { CLOUDS } from '#core/machines/catalog.ts';
import { evaluate } from '#core/machines/outcome.ts';
import { report } from '#core/machines/report.ts';
import { setAt } from '#core/pointer.ts';
import { buildCatalog } from './catalog.ts';

const BUILT_IN = CLOUDS.flatMap((cloud) => buildCatalog(cloud));

export const reportOn = (query) => report(evaluate(BUILT_IN, query), { offset: 0, limit: Infinity });

export const typesIn = (query) => reportOn(query).items.map(({ type }) => type);

export const edited = (draft, { edits }) =>
  edits.reduce((next, { path, value }) => setAt(next, path, value), draft);

/** Each fix's label, what it promises, and what the draft really matches once it is applied. */
export async function triedFixes(draft, toQuery) {
  const { fixes } = reportOn(await toQuery(draft));
  return Promise.all(
    fixes.map(async (fix) => ({
      label: fix.label,
      promised: fix.count,
      matched: reportOn(await toQuery(edited(draft, fix))).total,
    })),
  );
}

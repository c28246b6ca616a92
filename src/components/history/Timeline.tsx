import { Button, Group, Stack, Timeline as Line } from '@mantine/core';
import { ChevronRight, Eye, Pencil, Play, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { HistoryEntry, HistoryPage } from '#core/api/history.ts';
import { labelsAlong } from '#core/form/field.ts';
import { counted } from '#core/form/words.ts';
import { own } from '#core/json.ts';
import { itemsOf, type Paged } from '#src/api/lists.ts';
import { useSchema } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { ChangeList } from '#src/components/review/ChangeList.tsx';
import { Badge } from '#src/components/ui/Badge.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import classes from './Timeline.module.css';
import { describeParameters, headlineOf, OUTCOMES } from './words.ts';

const ICONS = { create: <Plus size={13} />, update: <Pencil size={13} />, delete: <Trash2 size={13} /> };

interface Props {
  history: Paged<HistoryPage>;
  empty: ReactNode;
  /** Names an entry's resource, where the page does not. Entries then start folded. */
  subjectOf?: (entry: HistoryEntry) => ReactNode;
  actionsOf?: (entry: HistoryEntry) => ReactNode;
}

export function Timeline({ history, empty, subjectOf, actionsOf }: Props): ReactNode {
  if (!history.data)
    return history.error ? <ErrorState error={history.error} onRetry={history.refetch} /> : <Loading />;
  const entries = itemsOf(history.data);
  if (entries.length === 0) return empty;
  return (
    <div>
      <Line component="ol" aria-label="History" bulletSize={28} lineWidth={1} className={classes.timeline}>
        {entries.map((entry) => (
          <Item key={entry.id} entry={entry} subject={subjectOf?.(entry)} actions={actionsOf?.(entry)} />
        ))}
      </Line>
      {history.hasNextPage && (
        <Button
          variant="default"
          loading={history.isFetchingNextPage}
          onClick={() => void history.fetchNextPage()}
        >
          Show older
        </Button>
      )}
    </div>
  );
}

function Item({
  entry,
  subject,
  actions,
}: {
  entry: HistoryEntry;
  subject: ReactNode;
  actions: ReactNode;
}): ReactNode {
  const { action, actor, outcome, changes, note, detail, parameters, overwritten } = entry;
  const [open, setOpen] = useState(!subject && action === 'update');

  const { label, tone } = OUTCOMES[outcome];
  return (
    <Line.Item
      component="li"
      data-tone={outcome === 'succeeded' ? 'neutral' : tone}
      classNames={{ itemBullet: classes.bullet }}
      bullet={actor === null ? <Eye size={13} /> : (own(ICONS, action) ?? <Play size={13} />)}
    >
      <Stack gap={6} pl={12}>
        <Group gap="4px 10px" mih={28} c="dimmed">
          <p>
            <b>{headlineOf(entry)}</b> {subject}{' '}
            {actor === null ? 'outside Fleetform, noticed' : `by ${actor},`} <RelativeTime at={entry.at} />
          </p>
          {outcome !== 'succeeded' && <Badge tone={tone}>{label}</Badge>}
          {overwritten && <Badge tone="warning">Overwritten</Badge>}
          {entry.change !== undefined && (
            <Link className="ff-link" to={links.change(entry.change)}>
              Part of a change
            </Link>
          )}
          {actions && (
            <Group gap={6} ml="auto">
              {actions}
            </Group>
          )}
        </Group>
        {note && <blockquote className="ff-secondary">{note}</blockquote>}
        {detail && <p className="ff-dim">{detail}</p>}
        {parameters && Object.keys(parameters).length > 0 && (
          <p className="ff-dim">{describeParameters(parameters)}</p>
        )}
        {changes.length > 0 && (
          <button type="button" className={classes.fold} aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight size={13} />
            {counted(changes.length, 'change')}
            {!open && <ChangedFields entry={entry} />}
          </button>
        )}
        {open && changes.length > 0 && <Changes entry={entry} />}
      </Stack>
    </Line.Item>
  );
}

function ChangedFields({ entry }: { entry: HistoryEntry }): ReactNode {
  const schema = useSchema(entry.resource);
  if (!schema) return null;
  const labels = entry.changes.map(({ path }) => labelsAlong(schema, path).at(-1));
  return <span className="ff-dim ff-truncate">{[...new Set(labels)].join(', ')}</span>;
}

function Changes({ entry }: { entry: HistoryEntry }): ReactNode {
  const schema = useSchema(entry.resource);
  return schema ? <ChangeList schema={schema} changes={entry.changes} /> : <Loading rows={1} />;
}

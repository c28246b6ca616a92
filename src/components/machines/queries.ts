import {
  keepPreviousData,
  skipToken,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
import { addressPath, type Address, type Place, type Segments } from '#core/address.ts';
import type { MachineChange, MachineItem, MachinePage } from '#core/api/machines.ts';
import type { JsonObject } from '#core/json.ts';
import { useGateway } from '#src/api/context.ts';

const PAGE_SIZE = 1000;

/** A draft may hold a secret that was just typed, so no answer outlives its use in the cache. */
const ABOUT_A_DRAFT = { gcTime: 0, staleTime: 60_000, retry: false };

const machinesPath = ({ connection, kind, parent }: Place): `machines/${Segments}` =>
  `machines/${addressPath({ connection, kind, parent })}`;

/** A place that is a whole address stands for a stored resource, whose running nodes are then priced. */
const idIn = (place: Place | Address): string | undefined => ('id' in place ? place.id : undefined);

/** The region picked for a place that names none. The panel and the review share it. */
export function usePickedRegion(place: Place): [string | undefined, (region: string | undefined) => void] {
  const queryKey = [machinesPath(place), 'picked region'];
  const queryClient = useQueryClient();
  const { data } = useQuery<string>({ queryKey, queryFn: skipToken, gcTime: Infinity });
  return [data || undefined, (region) => queryClient.setQueryData(queryKey, region ?? '')];
}

/** What is selected keeps the identity of each part that the last answer had too, even under another key. */
const sharingParts = (report: MachinePage): MachinePage => report;

export function useReport(place: Place, draft: JsonObject): UseQueryResult<MachinePage> {
  const gateway = useGateway();
  const path = machinesPath(place);
  const [region] = usePickedRegion(place);
  const body = { draft, region, id: idIn(place) };
  return useQuery({
    ...ABOUT_A_DRAFT,
    queryKey: [path, 'report', body],
    queryFn: ({ signal }) => gateway.request('POST', path, { query: { limit: 1 }, body, signal }),
    placeholderData: keepPreviousData,
    select: sharingParts,
  });
}

export function useAllMachines(place: Place, draft: JsonObject): UseQueryResult<MachineItem[]> {
  const gateway = useGateway();
  const path = machinesPath(place);
  const [region] = usePickedRegion(place);
  const body = { draft, region };
  return useQuery({
    ...ABOUT_A_DRAFT,
    queryKey: [path, 'all', body],
    async queryFn({ signal }) {
      const items: MachineItem[] = [];
      let cursor: string | undefined;
      do {
        const query = { limit: PAGE_SIZE, cursor };
        const page = await gateway.request('POST', path, { query, body, signal });
        items.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor !== undefined);
      return items;
    },
  });
}

export function useChange(
  place: Place,
  before: JsonObject | undefined,
  after: JsonObject,
): UseQueryResult<MachineChange> {
  const gateway = useGateway();
  const path = `${machinesPath(place)}/comparison` as const;
  const [region] = usePickedRegion(place);
  const body = { before, after, region, id: idIn(place) };
  return useQuery({
    ...ABOUT_A_DRAFT,
    queryKey: [path, body],
    queryFn: ({ signal }) => gateway.request('POST', path, { body, signal }),
  });
}

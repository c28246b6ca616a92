import { expect, test } from 'vitest';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { toyProvider } from '#server/testing/toy-provider.ts';
import { Samples } from './samples.ts';

const part = (number) => ({
  listedBy: [{ connection: 'toy', kind: 'pool', parent: 'east', id: `a\n]},"${number},` }],
  nodes: number,
  unpricedNodes: 0,
  onDemand: [{ currency: 'USD', amount: number / 3 }],
  spot: [],
});

test.each([0, 1, 500, 1001])(
  'a sample of %i parts comes back whole, also as the last release stores and reads it',
  async (length) => {
    const { services } = await gatewayForTest({ providers: [toyProvider([]).provider] });
    const { database } = services.store;
    const samples = new Samples(database);
    const data = {
      parts: Array.from({ length }, (_, number) => part(number)),
      unread: [{ connection: 'a\nb' }],
    };
    const sample = { day: '2001-01-01', connection: 'toy', sandbox: false, ...data };

    await samples.save([sample]);
    expect(await samples.between(sample.day, sample.day)).toEqual([sample]);
    expect(await samples.summaries(sample.day, sample.day)).toMatchObject([
      {
        connection: 'toy',
        sandbox: false,
        total: { nodes: Math.abs(length * (length - 1)) / 2, incomplete: true },
      },
    ]);
    const row = await database.selectFrom('cost_samples').select('data').executeTakeFirstOrThrow();
    expect(JSON.parse(row.data)).toEqual(data);

    await database
      .updateTable('cost_samples')
      .set({ data: JSON.stringify(data) })
      .execute();
    expect(await samples.between(sample.day, sample.day)).toEqual([sample]);
  },
);

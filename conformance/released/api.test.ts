import { beforeAll, expect, test } from 'vitest';
import { SignJWT } from 'jose';
import { startIssuer } from '#server/testing/issuer.ts';
import { freePort } from '#server/testing/ports.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { released, today, type Build } from './builds.ts';
import { clientOf, pathOf } from './client.ts';
import { brokenMembers, narrowings } from './compare.ts';
import { LIMITS, NEWER_KINDS, SANDBOXES, SECRET } from './inputs.ts';
import { generalFleet, readEverything, readHistory, writeElsewhere, writeFleets } from './program.ts';

const tokenFor = (role: string) =>
  new SignJWT({ role, scopes: ['*'] })
    .setProtectedHeader({ alg: 'HS256' })
    .setAudience('fleetform')
    .setSubject('program')
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(SECRET));
const bearer = async (role: string) => ({ Authorization: `Bearer ${await tokenFor(role)}` });

async function withTokens({ program }: Build) {
  const config = { connections: SANDBOXES, auth: { mode: 'token', secret: SECRET }, limits: LIMITS };
  const gateway = await startGateway({ config, program: released.program });
  try {
    const client = clientOf(gateway.url, await bearer('editor'));
    const { call, ok } = client;
    // A reset writes the state files, so both builds answer about the release's resources.
    await ok('POST', 'sandbox/reset');
    await gateway.halt();
    await gateway.resume(program);
    client.answers.length = 0;

    const all = await readEverything(client);
    const fleet = generalFleet(all);
    await writeFleets(client, fleet);
    await writeElsewhere(client, all);
    await readHistory(client);
    await call('GET', 'resources?limit=none');
    await call('GET', `resources/${pathOf({ ...fleet, id: 'absent' })}`);
    await call('GET', 'session', undefined, { Authorization: 'Bearer wrong' });
    await call('DELETE', `resources/${pathOf(fleet)}`, undefined, await bearer('viewer'));
    await ok('POST', '/auth/token', { token: await tokenFor('viewer') });
    await ok('POST', 'sandbox/reset');
    return { openApi: await ok('GET', 'openapi.json'), answers: client.answers };
  } finally {
    await gateway.stop();
  }
}

async function withIssuer({ program }: Build) {
  const port = await freePort();
  const issuer = await startIssuer(`http://127.0.0.1:${port}/auth/callback`);
  const gateway = await startGateway({ config: { auth: issuer.auth() }, port, program });
  try {
    const { answers, ok, signIn } = clientOf(gateway.url);
    const cookies = await signIn(issuer);
    await ok('GET', 'session', undefined, cookies);
    await ok('POST', '/auth/sign-out', undefined, cookies);
    return answers;
  } finally {
    await Promise.all([gateway.stop(), issuer.stop()]);
  }
}

async function runProgram(build: Build) {
  const { openApi, answers } = await withTokens(build);
  const operations = new Map(
    Object.entries(openApi.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ),
  );
  return { operations, answers: [...answers, ...(await withIssuer(build))] };
}

let before, after;
beforeAll(async () => {
  [before, after] = await Promise.all([released, today].map(runProgram));
});

/** An answer's route in the release's document, and its status. */
function caseOf({ method, path, status }) {
  const matches = (route: string) =>
    new RegExp(`^${route.replaceAll(/\{\w+\}/g, '[^/]+')}$`).test(`${method} ${path}`);
  return `${[...before.operations.keys()].find(matches)} ${status}`;
}

/** A document's members are its kind's, so a list is compared on the kinds that both builds have. */
function withoutNewerKinds(body) {
  if (!Array.isArray(body.items)) return body;
  const items = body.items
    .filter((item) => !NEWER_KINDS.includes(item.kind))
    .map((item) =>
      item.kinds ? { ...item, kinds: item.kinds.filter(({ id }) => !NEWER_KINDS.includes(id)) } : item,
    );
  return { ...body, items };
}

function brokenAnswers(earlier, later) {
  const [was, now] = [earlier, later].map(({ answers }) =>
    answers
      // The document describes the answers, and has a test of its own.
      .filter(({ path }) => !path.endsWith('/openapi.json'))
      .map((answer) => ({
        name: caseOf(answer),
        body: withoutNewerKinds(answer.body),
        headers: Object.fromEntries(answer.headers),
      })),
  );
  return [...new Set<string>(was.map(({ name }) => name))].flatMap((name) => {
    const of = (answers) => answers.filter((answer) => answer.name === name);
    return brokenMembers(of(was), of(now)).map((fault) => `${name}: ${fault}`);
  });
}

test("the program gets every success that the release's document lists", () => {
  const listed = [...before.operations].flatMap(([route, { responses }]) =>
    Object.keys(responses).flatMap((status) => (status === 'default' ? [] : `${route} ${status}`)),
  );
  const reached = new Set(before.answers.map(caseOf));
  expect(listed.length).toBeGreaterThan(30);
  expect(listed.filter((name) => !reached.has(name))).toEqual([]);
});

test('each request gets the status, media type and error code that it got', () => {
  const outcomes = ({ answers }) =>
    answers.map((answer) => [caseOf(answer), answer.type, answer.body.code].join(' '));
  expect(outcomes(after)).toEqual(outcomes(before));
});

test('each answer has the headers, members and types that it had', () => {
  // The release counted the values of an `architectures` filter, which Spot gives a cluster but no group.
  const corrected = ['x86_64', 'x86_64.count'].map(
    (member) => `POST /api/v1/machines/{connection}/{kind}/{parent} 200: .body.options.*.${member} is gone`,
  );
  expect(brokenAnswers(before, after)).toEqual(corrected);
});

test('the comparison can fail: the release lacks what was added since', () => {
  expect(brokenAnswers(after, before)).toContain('GET /api/v1/session 200: .body.caller is gone');
});

test('each route takes the parameters and bodies that it took', () => {
  const inputOf = ({ parameters = [], requestBody }) => {
    const query = parameters.filter((parameter) => parameter.in === 'query');
    const body = requestBody && { body: requestBody.content['application/json'].schema };
    return {
      properties: { ...Object.fromEntries(query.map(({ name, schema }) => [name, schema])), ...body },
      required: [...query, { name: 'body', ...requestBody }]
        .filter(({ required }) => required)
        .map(({ name }) => name),
    };
  };
  const faults = [...before.operations].flatMap(([route, operation]) => {
    const now = after.operations.get(route);
    return narrowings(inputOf(operation), now && inputOf(now), route);
  });
  expect(faults).toEqual([]);
});

test("history's CSV begins with the columns that it had", () => {
  const [was, now] = [before, after].map(({ answers }) =>
    answers
      .find(({ type }) => type === 'text/csv')
      .body.split(/\r?\n/)[0]
      .split(','),
  );
  expect(now.slice(0, was.length)).toEqual(was);
});

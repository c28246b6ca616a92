import type { Context } from 'hono';
import { html, raw } from 'hono/html';
import type { Problem } from '#core/api/writes.ts';
import { securePage } from './pages.ts';

const STYLE = `
  :root { color-scheme: light dark; }
  body { display: grid; place-content: center; min-height: 90vh; margin: 0 24px; font: 15px/1.55 system-ui, sans-serif; }
  main { max-width: 30rem; overflow-wrap: anywhere; }
  h1 { margin: 0; font-size: 24px; font-weight: 600; }
  small { display: block; margin-top: 32px; font-family: ui-monospace, monospace; opacity: 0.7; }
`;

/** A failed sign-in, for a browser that is between the app and the issuer and has no page to show it on. */
export async function signInProblemPage(http: Context, problem: Problem, prefix: string): Promise<string> {
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Not signed in · Fleetform</title>
        <style nonce="${securePage(http)}">
          ${raw(STYLE)}
        </style>
      </head>
      <body>
        <main>
          <h1>You are not signed in</h1>
          <p>${problem.detail}</p>
          <a href="${prefix}/auth/sign-in">Try again</a>
          <small>Request ${problem.requestId}</small>
        </main>
      </body>
    </html>`;
  return page.toString();
}

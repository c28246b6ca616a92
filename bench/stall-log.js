// Loaded into gateways that get killed. From its first request on, each adds its stalls to the file in STALL_LOG.
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';
import { watchStalls } from './stalls.js';

let stalls;
subscribe('http.server.request.start', () => (stalls ??= watchStalls()));
setInterval(
  () => stalls && appendFileSync(process.env.STALL_LOG, `${JSON.stringify(stalls.take())}\n`),
  250,
).unref();

import type { Json } from '#core/json.ts';
import { childPointer, type Pointer } from '#core/pointer.ts';
import type { Reading } from './reading.ts';

/** `${NAME}`, as envsubst and Flux fill it in, or a Helm or Jinja `{{ … }}`. */
const PLACEHOLDER = /\$\{[A-Za-z_][^{}]*\}|\{\{[^{}]+\}\}/;

/** Text of several lines is a script or the like, whose variables are its own. */
const holdsPlaceholder = (text: string): boolean => !text.includes('\n') && PLACEHOLDER.test(text);

/** YAML and JSON have no variables, but a template that was never rendered has text in their place. */
export function markPlaceholders(value: Json, reading: Reading, path: Pointer = ''): void {
  function mark(at: Pointer, message: string): void {
    reading.unread.add(at);
    reading.note(at, reading.lineOf(at), message);
  }

  if (typeof value === 'string' && holdsPlaceholder(value))
    mark(path, 'This looks like a placeholder that a tool was meant to fill in.');
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    if (holdsPlaceholder(key)) {
      mark(path, 'A key here looks like a placeholder that a tool was meant to fill in.');
      reading.unread.add(childPointer(path, key));
    } else markPlaceholders(child, reading, childPointer(path, key));
  }
}

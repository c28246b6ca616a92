import { badRequest } from './gateway-error.ts';

/** An opaque cursor. `order` names the listing that it belongs to. */
export function encodeCursor(order: string, position: string[]): string {
  return Buffer.from([order, ...position].map(encodeURIComponent).join(' ')).toString('base64url');
}

export function decodeCursor(cursor: string, order: string): string[] {
  try {
    const [madeFor, ...position] = Buffer.from(cursor, 'base64url')
      .toString()
      .split(' ')
      .map(decodeURIComponent);
    if (madeFor === order) return position;
  } catch {
    // Text that cannot be decoded is refused like any other foreign cursor.
  }
  throw badRequest('This cursor does not come from this list. Start again without one.');
}

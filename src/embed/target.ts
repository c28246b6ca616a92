import { addressPath } from '#core/address.ts';
import { parseAddressPath, wholeAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import type { PanelAttributes } from './contract.ts';

/** The gateway and the page that a panel's attributes ask for, or what is wrong with them. */
export type Target = { gateway: string; page: string } | { fault: string };

export function targetOf({ gateway = '', resource = '', view }: PanelAttributes, base: string): Target {
  const url = URL.canParse(gateway, base) ? new URL(gateway, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    return { fault: `“gateway” must be an http or https address, not “${gateway}”.` };
  }
  if (resource.split('/').filter(Boolean).length > 4) {
    return { fault: `“resource” has more than four segments. Write a slash within one as %2F.` };
  }
  const at = (page: string): Target => ({
    gateway: `${url.origin}${url.pathname.replace(/\/?$/, '/')}`,
    page,
  });
  const subject = parseAddressPath(resource);
  const { connection, kind, parent } = subject;
  const address = wholeAddress(subject);

  switch (view ?? (address ? 'detail' : 'list')) {
    case 'list':
      return at(links.list({ connection, kind, parent }));
    case 'create':
      return at(
        connection && kind && parent ? links.create({ connection, kind, parent }) : links.choose(subject),
      );
    case 'changes':
      // In a scope, a bare star would stand for everything.
      return at(links.changes({ within: addressPath(subject).replaceAll('*', '%2A') }));
    case 'detail':
    case 'edit':
      if (address) return at(view === 'edit' ? links.edit(address) : links.detail(address));
      return { fault: `The ${view} view needs “resource” as connection/kind/parent/id, not “${resource}”.` };
    default:
      return { fault: `“view” must be list, detail, edit, create or changes, not “${view}”.` };
  }
}

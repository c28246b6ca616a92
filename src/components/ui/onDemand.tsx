import { useEffect, useEffectEvent, useState, type ComponentType, type ReactNode } from 'react';
import { useToast } from '#src/app/toasts.tsx';

export const NOT_LOADED =
  'Part of the console could not be loaded: the gateway is down, or was upgraded. Your edits are still here. ' +
  'Try again, or reload the page.';

export type OnDemand<Props> = ((props: Props) => ReactNode) & {
  /** Fetches the code now, so that the component opens at once, and even while the gateway is down. */
  preload: () => void;
};

/**
 * A component whose code is fetched when it is first drawn. Unlike with `lazy`, a file that does not arrive leaves
 * the page standing, with whatever was typed into it. A dialog is then closed, so that opening it tries again.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  placeholder: ReactNode = null,
): OnDemand<Props> {
  let loaded: ComponentType<Props> | undefined;
  const fetchCode = async (): Promise<ComponentType<Props>> => (loaded ??= await load());

  function Loader(props: Props & { onClose?: () => void }): ReactNode {
    const toast = useToast();
    const [Component, setComponent] = useState(() => loaded);
    const giveUp = useEffectEvent(() => {
      toast(NOT_LOADED, 'danger');
      props.onClose?.();
    });
    useEffect(() => {
      fetchCode().then(
        (component) => setComponent(() => component),
        () => giveUp(),
      );
    }, []);
    return Component ? <Component {...props} /> : placeholder;
  }
  // A failure here is reported when the component is wanted.
  return Object.assign(Loader, { preload: () => void fetchCode().catch(() => {}) });
}

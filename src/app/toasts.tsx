import { Notification } from '@mantine/core';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { createContext, use, useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import classes from './toasts.module.css';

type Tone = 'success' | 'danger';
type ShowToast = (message: string, tone?: Tone) => void;

interface Toast {
  id: number;
  message: string;
  tone: Tone;
}

const SUCCESS_LIFETIME = 6000;
const MOST_SHOWN = 3;

const ToastContext = createContext<ShowToast>(() => {});

/** `toast('Saved general')`. A `danger` toast stays until it is dismissed. */
export function useToast(): ShowToast {
  return use(ToastContext);
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const lastId = useRef(0);
  const show = useCallback<ShowToast>((message, tone = 'success') => {
    const toast = { id: ++lastId.current, message, tone };
    setToasts((shown) => [...shown.filter((other) => other.message !== message), toast].slice(-MOST_SHOWN));
  }, []);
  const dismiss = useCallback((id: number) => setToasts((shown) => shown.filter((t) => t.id !== id)), []);

  return (
    <ToastContext value={show}>
      {children}
      <div className={classes.stack} aria-live="polite">
        {toasts.map((toast) => (
          <ToastCard key={toast.id} {...toast} onDismiss={dismiss} />
        ))}
      </div>
    </ToastContext>
  );
}

function ToastCard({ id, message, tone, onDismiss }: Toast & { onDismiss: (id: number) => void }): ReactNode {
  useEffect(() => {
    if (tone === 'danger') return undefined;
    const timer = setTimeout(() => onDismiss(id), SUCCESS_LIFETIME);
    return () => clearTimeout(timer);
  }, [id, tone, onDismiss]);

  const Icon = tone === 'success' ? CircleCheck : CircleAlert;
  return (
    <Notification
      withBorder
      radius="md"
      role="none"
      color="transparent"
      icon={<Icon size={16} color={`var(--ff-${tone})`} />}
      closeButtonProps={{ 'aria-label': 'Dismiss' }}
      onClose={() => onDismiss(id)}
    >
      {message}
    </Notification>
  );
}

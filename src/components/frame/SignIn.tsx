import { Button, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useHref, useLocation } from 'react-router';
import { queryString } from '#src/api/client.ts';
import { useGateway } from '#src/api/context.ts';
import type { ApiError } from '#src/api/error.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { signInWithToken } from '#src/api/signIn.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Logo } from './Logo.tsx';
import { SignOutButton } from './SidebarFooter.tsx';
import classes from './SignIn.module.css';

interface Props {
  refusal: ApiError;
}

const hasIdentityProvider = ({ problem }: ApiError): boolean => 'mode' in problem && problem.mode === 'oidc';

function useSignInUrl(returnTo: Parameters<typeof useHref>[0]): string {
  return `${useGateway().url}auth/sign-in${queryString({ returnTo: useHref(returnTo) })}`;
}

/** Stands in for the whole app until the gateway knows who is asking. */
export function SignIn({ refusal }: Props): ReactNode {
  const signInUrl = useSignInUrl(useLocation());
  const noAccess = refusal.problem.code === 'forbidden';
  return (
    <main className={classes.page}>
      <div className={classes.card}>
        <Logo />
        <h1>{noAccess ? 'You have no access' : 'Sign in'}</h1>
        {noAccess && (
          <>
            <p>{refusal.message}</p>
            <div>
              <SignOutButton />
            </div>
          </>
        )}
        {!noAccess && hasIdentityProvider(refusal) && (
          <>
            <p>Use your organisation’s account. You will come back to the page that you asked for.</p>
            <Button component="a" href={signInUrl}>
              Sign in
            </Button>
          </>
        )}
        {!noAccess && !hasIdentityProvider(refusal) && <TokenForm />}
      </div>
    </main>
  );
}

/** Shown above a page whose sign-in has run out. Signing in happens in another tab, so this one keeps its edits. */
export function SignInAgain({ refusal }: Props): ReactNode {
  const signInUrl = useSignInUrl('/signed-in');
  const redirects = hasIdentityProvider(refusal);
  return (
    <div className={classes.again}>
      <Notice
        tone="warning"
        role="alert"
        title="Your sign-in has expired"
        actions={
          redirects ? (
            <Button component="a" href={signInUrl} target="_blank" size="xs">
              Sign in again
            </Button>
          ) : (
            <TokenForm />
          )
        }
      >
        Nothing on this page is lost. {redirects ? 'Sign in in a new tab' : 'Give a new token'}, then carry on
        here.
      </Notice>
    </div>
  );
}

function TokenForm(): ReactNode {
  const gateway = useGateway();
  const refreshAll = useRefreshAll();
  const signIn = useMutation({
    mutationFn: (token: string) => signInWithToken(gateway, token),
    onSuccess: refreshAll,
  });
  return (
    <form action={(form) => signIn.mutate((form.get('token') as string).trim())}>
      <Stack gap={12}>
        <TextInput
          name="token"
          type="password"
          label="Token"
          description="An administrator makes one with “fleetform token”."
          autoComplete="off"
          required
          withAsterisk={false}
          error={signIn.error?.message}
        />
        <Button type="submit" loading={signIn.isPending}>
          Sign in
        </Button>
      </Stack>
    </form>
  );
}

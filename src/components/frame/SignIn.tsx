import { Box, Button, Center, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useHref, useLocation } from 'react-router';
import { queryString } from '#src/api/client.ts';
import { useAccess, useGateway } from '#src/api/context.ts';
import type { ApiError } from '#src/api/error.ts';
import { signInWithToken } from '#src/api/signIn.ts';
import { Logo } from './Logo.tsx';
import { SignOutButton } from './SidebarFooter.tsx';

interface Props {
  refusal: ApiError;
  /** Who had access in this tab until now. */
  before: string | undefined;
}

const hasIdentityProvider = ({ problem }: ApiError): boolean => 'mode' in problem && problem.mode === 'oidc';

function useSignInUrl(returnTo: Parameters<typeof useHref>[0]): string {
  return `${useGateway().url}auth/sign-in${queryString({ returnTo: useHref(returnTo) })}`;
}

/** Stands in for the whole app while the gateway does not accept the user. */
export function SignIn({ refusal, before }: Props): ReactNode {
  const location = useLocation();
  const hasEnded = before !== undefined;
  const signInUrl = useSignInUrl(hasEnded ? '/signed-in' : location);
  const noAccess = refusal.problem.code === 'forbidden';

  function way(): ReactNode {
    if (noAccess) {
      return (
        <>
          <p className="ff-dim">{refusal.message}</p>
          <div>
            <SignOutButton />
          </div>
        </>
      );
    }
    if (!hasIdentityProvider(refusal)) return <TokenForm />;
    // In another tab, since leaving this one would lose the edits that only its memory holds.
    if (hasEnded) {
      return (
        <Button component="a" href={signInUrl} target="_blank">
          Sign in again
        </Button>
      );
    }
    return (
      <>
        <p className="ff-dim">
          Use your organisation’s account. You will come back to the page that you asked for.
        </p>
        <Button component="a" href={signInUrl}>
          Sign in
        </Button>
      </>
    );
  }

  return (
    <Center component="main" mih="100dvh" p="16px 16px 12vh" bg="var(--ff-surface)">
      <Stack className="ff-frame" gap={14} w={380} maw="100%" p={32} bg="var(--ff-bg)">
        <Logo />
        <Box component="h1" mt={18} fz={23} lts="-0.025em">
          {noAccess ? 'You have no access' : 'Sign in'}
        </Box>
        {hasEnded && !noAccess && (
          <p role="alert" className="ff-dim">
            Your sign-in has ended. Keep this tab open: any unsaved edits come back when the same person signs
            in.
          </p>
        )}
        {way()}
      </Stack>
    </Center>
  );
}

function TokenForm(): ReactNode {
  const gateway = useGateway();
  const { check } = useAccess();
  const signIn = useMutation({
    mutationFn: (token: string) => signInWithToken(gateway, token),
    onSuccess: check,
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

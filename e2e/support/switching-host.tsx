import { FleetformPanel } from 'fleetform/react';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

/** A React host at its least careful: one `key` for every user, an inline `getToken`, and a render for each error. */
function Host() {
  const [token, setToken] = useState('');
  const [errors, setErrors] = useState(0);
  return (
    <>
      <input aria-label="Host token" value={token} onChange={({ target }) => setToken(target.value)} />
      <p>{errors} errors</p>
      <FleetformPanel
        gateway={document.body.dataset.gateway!}
        resource="cloudfleet/fleet"
        getToken={async () => token}
        onError={() => setErrors((count) => count + 1)}
      />
    </>
  );
}

createRoot(document.getElementById('react')!).render(<Host />);

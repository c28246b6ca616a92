import { createRoot } from 'react-dom/client';

/** The schema arrives at run time, as it would from an API, so it is not counted as JavaScript. */
export async function boot(view) {
  const name = new URLSearchParams(location.search).get('form');
  const form = await (await fetch(`/forms/${name}`)).json();
  createRoot(document.getElementById('app')).render(view(form));
}

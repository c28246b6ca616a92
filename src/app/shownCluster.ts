import { createContext } from 'react';

/** The cluster that a page is about. Every dialog over the page names it in its header, which stays in view. */
export const ShownCluster = createContext<string | undefined>(undefined);

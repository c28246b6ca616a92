import type { ReactNode } from 'react';
import classes from './Charts.module.css';
import { currencyName } from './words.ts';

interface Props {
  /** Tells these columns from those of another section: "Total". */
  subject: string;
  currencies: string[];
  children: (currency: string) => ReactNode;
}

/** Currencies are never converted, so each has a column of its own, in the same place all down the page. */
export function CurrencyColumns({ subject, currencies, children }: Props): ReactNode {
  return (
    <div className={classes.columns}>
      {currencies.map((currency) => (
        <div key={currency} className="ff-card" role="group" aria-label={`${subject} in ${currency}`}>
          <h3 className="ff-caps">Billed in {currencyName(currency)}s</h3>
          {children(currency)}
        </div>
      ))}
    </div>
  );
}

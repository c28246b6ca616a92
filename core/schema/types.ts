import type { Json } from '../json.ts';
import type { Distinct, Effect, Impact, Rule, Ui } from './annotations.ts';

export type SchemaType = 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean' | 'null';

/** JSON Schema as providers and Kubernetes write it, with our annotations. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;

  title?: string;
  description?: string;
  /** Shown as a hint beside an empty field. Never written. */
  default?: Json;
  examples?: Json[];
  deprecated?: boolean;
  readOnly?: boolean;
  /** A secret. It never leaves the gateway. */
  writeOnly?: boolean;

  type?: SchemaType | SchemaType[];
  nullable?: boolean;
  enum?: Json[];
  const?: Json;

  minimum?: number;
  maximum?: number;
  /** A boolean in OpenAPI 3.0 and Kubernetes, where it qualifies `minimum`. */
  exclusiveMinimum?: number | boolean;
  exclusiveMaximum?: number | boolean;
  multipleOf?: number;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;

  items?: Schema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  propertyNames?: Schema;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  minProperties?: number;
  maxProperties?: number;

  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;

  'x-ui'?: Ui;
  /** What a change here, or anywhere beneath, does at worst. The nearest annotation wins. */
  'x-impact'?: Impact;
  /** Qualifies the `x-impact` beside it. */
  'x-effect'?: Effect;
  /** Set at creation, then locked. A string gives the reason. */
  'x-immutable'?: boolean | string;
  /** May hold secrets: editors see it; viewers, history, logs and exports do not. */
  'x-sensitive'?: boolean;
  'x-distinct'?: Distinct;
  /**
   * Keywords whose breach only warns: bounds that we assume, that sources disagree on, or that only a controller
   * enforces. Its `description` ends each warning.
   */
  'x-advice'?: Schema;
  /** On the root: validate as an API server would (nulls dropped, defaults applied, unknown fields refused). */
  'x-dialect'?: 'kubernetes';

  'x-kubernetes-validations'?: Rule[];
  'x-kubernetes-list-type'?: 'atomic' | 'set' | 'map';
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: 'atomic' | 'granular';
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-embedded-resource'?: boolean;
}

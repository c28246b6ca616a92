import { createHash } from 'node:crypto';

/** A pool in no provider's terms, from which a sandbox makes its own records and nodes. */
export interface PoolOutline {
  name: string;
  /** AWS's letter: compute, general or memory. */
  category: 'c' | 'm' | 'r';
  vcpusPerNode: 4 | 8 | 16;
  onDemandNodes: number;
  spotNodes: number;
  allowsArm: boolean;
  maxNodes: number;
  /** Where it is not the cluster's own image. */
  image?: string;
  /** For the providers that report one. */
  trouble?: 'failing' | 'changing';
}

export interface ClusterOutline {
  name: string;
  labels: { env: string; team: string };
  /** The AMI of its nodes. */
  image: string;
  pools: PoolOutline[];
}

/** So many machines of one type. */
export type Batch = [count: number, type: string, capacity: 'spot' | 'on-demand'];

const SIZES = { 4: 'xlarge', 8: '2xlarge', 16: '4xlarge' };

export const cpuLimitOf = (pool: PoolOutline): number => pool.maxNodes * pool.vcpusPerNode;

export const architecturesOf = ({ allowsArm }: PoolOutline): string[] =>
  allowsArm ? ['amd64', 'arm64'] : ['amd64'];

/** The Arm family is listed either way, so that allowing Arm is one edit. */
export const awsFamiliesOf = ({ category }: PoolOutline): string[] => [`${category}7g`, `${category}7i`];

export function awsBatchesOf(pool: PoolOutline): Batch[] {
  const type = `${pool.category}7${pool.allowsArm ? 'g' : 'i'}.${SIZES[pool.vcpusPerNode]}`;
  return [
    [pool.onDemandNodes, type, 'on-demand'],
    [pool.spotNodes, type, 'spot'],
  ];
}

/** Hexadecimal digits that are the same at every reset, so that links keep working. */
export const digitsOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export const uuidOf = (text: string): string =>
  digitsOf(text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

/**
 * Sizes that share a naming pattern and a memory ratio.
 *
 * - `families`: one or more names, separated by spaces.
 * - `sizes`: each is `[name=]vCPUs[/GiB][*GPUs]`. Memory follows the ratio unless it is given, and a size of a
 *   GPU family has one GPU unless it says otherwise.
 * - `pattern`: where the size goes in the type's name, as `#`. A cloud's usual pattern is the default.
 */
export type SizeRow = [families: string, gibPerVcpu: number, sizes: string, pattern?: string];

export interface Size {
  name?: string;
  vcpus: number;
  memoryGiB: number;
  gpus?: number;
}

export function parseSizes(sizes: string, gibPerVcpu: number): Size[] {
  return sizes.split(' ').map((size) => {
    const [, name, vcpus, memory, gpus] = /^(?:(.+)=)?(\d+)(?:\/([\d.]+))?(?:\*([\d.]+))?$/.exec(size) ?? [];
    if (vcpus === undefined) throw new Error(`"${size}" is not a size.`);
    return {
      name,
      vcpus: Number(vcpus),
      memoryGiB: Number(memory ?? (Number(vcpus) * gibPerVcpu).toFixed(2)),
      gpus: gpus === undefined ? undefined : Number(gpus),
    };
  });
}

import { expect, test } from 'vitest';
import { changeTerraform, linesChanged, subjectNamed, type Texts, type Values } from '../testing/edits.ts';
import {
  group,
  HEREDOC,
  LOCAL_MODULE,
  SHARED_BLOCK,
  TERRAFORM_CASES,
  WEB,
} from '../testing/terraform-cases.ts';

test.each(TERRAFORM_CASES)('edits $title', async ({ files, subject, values, lines }) => {
  const { texts } = await changeTerraform(files, subjectNamed(...subject), values);
  expect(linesChanged(files, texts)).toEqual(lines);
});

test('keeps CRLF and a byte-order mark', async () => {
  const text = `\ufeff${group('web', '  root_volume_size = 50\n')}`.replaceAll('\n', '\r\n');
  const { texts } = await changeTerraform({ 'main.tf': text }, subjectNamed(...WEB), { '/imageId': 'ami-2' });
  expect(texts['main.tf']).toBe(text.replace('50\r\n', '50\r\n  image_id         = "ami-2"\r\n'));
});

const SIZED = `variable "size" {\n  default = 1\n}\n\n${group('web', '  root_volume_size = var.size\n')}`;
const larger = { '/rootVolumeSize': 80 };

test.each<[string, Texts, Values, object]>([
  [
    'a variable that others use',
    {
      'main.tf': SIZED,
      'disk.tf': 'resource "aws_ebs_volume" "data" {\n  size = var.size * 2\n}\n# var.size\n',
    },
    larger,
    {
      message: /Root volume size comes from var.size/,
      others: ['aws_ebs_volume.data in disk.tf'],
      spot: { path: 'main.tf', line: 2 },
    },
  ],
  [
    'a block that other instances share',
    SHARED_BLOCK,
    { '/imageId': 'ami-2' },
    { others: ['spotinst_ocean_aws_launch_spec.this["batch"] in main.tf'] },
  ],
  [
    'a module that another folder calls',
    LOCAL_MODULE,
    { '/imageId': 'ami-2' },
    { others: ['module.other in staging/main.tf'] },
  ],
  [
    'a file of variables that may be chosen',
    { 'main.tf': SIZED, 'envs/prod.tfvars': 'size = 5\n' },
    larger,
    { message: /also set in envs\/prod.tfvars/ },
  ],
  [
    'arithmetic',
    { 'main.tf': group('web', '  root_volume_size = 20 * 2\n') },
    larger,
    { message: /computed by the expression on line 5/ },
  ],
  [
    'a value from elsewhere',
    { 'main.tf': group('web', '  root_volume_size = data.a.b.c\n') },
    larger,
    { message: /is computed/, spot: { line: 5 } },
  ],
  [
    'an override file',
    { 'main.tf': SIZED, 'override.tf': '' },
    larger,
    { message: /override.tf is not read/ },
  ],
  [
    'two folders that define it',
    { 'a/main.tf': SIZED, 'b/main.tf': SIZED },
    larger,
    { message: /its place is not certain/ },
  ],
  [
    'a file that cannot be parsed',
    { 'main.tf': `${SIZED}}` },
    larger,
    { message: /could be read. Not valid Terraform/ },
  ],
])('says why not, for %s', async (_, files, values, { message = /./, ...rest }: { message?: RegExp }) => {
  const folder = files === LOCAL_MODULE ? 'prod' : '.';
  await expect(changeTerraform(files, subjectNamed(...WEB), values, folder)).rejects.toMatchObject({
    message: expect.stringMatching(message),
    ...rest,
  });
});

test("does not take another cluster's group of the same name", async () => {
  const files = { 'main.tf': SIZED.replace('o-1', 'o-2') };
  await expect(changeTerraform(files, subjectNamed(...WEB), larger)).rejects.toThrow('No file defines it.');
});

test('does not write over what a heredoc fills in', async () => {
  await expect(
    changeTerraform({ 'main.tf': HEREDOC }, subjectNamed('web'), { '/metadata/labels/cluster': 'x' }),
  ).rejects.toThrow(/is computed/);
});

test("gives a vendor's module no input that it lacks", async () => {
  const files = {
    'main.tf': 'module "web" {\n  source = "spotinst/ocean-aws-k8s-vng/spotinst"\n  name = "web"\n}\n',
  };
  const headrooms = [{ numOfUnits: 1 }, { numOfUnits: 2 }];
  for (const values of [
    { '/scheduling/optimizationWindows/isEnabled': true },
    { '/autoScale/headrooms': headrooms },
  ])
    await expect(changeTerraform(files, subjectNamed(...WEB), values)).rejects.toThrow(
      /No edit of the code|no argument/,
    );
});

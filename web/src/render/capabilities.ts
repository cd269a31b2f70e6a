// What an adapter claims, and the methods that it must then have.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import type { RenderAdapter } from './adapter.js';

type Claim = keyof RenderAdapter['capabilities'];
type Method = keyof RenderAdapter;

const REQUIRED: Method[] = [
  'setGeometry',
  'moveVertices',
  'freeGeometry',
  'setMaterial',
  'freeMaterial',
  'setTarget',
  'freeTarget',
  'draw',
];

const NEEDED_FOR: Partial<Record<string, Method[]>> = {
  pixels: ['readPixels'],
  textures: ['setTexture', 'updateTexture', 'freeTexture'],
  layers: ['composite'],
  shaders: ['setShader', 'freeShader'],
};

/** C cannot tell what is missing, since the table that it has is always whole. */
export function checkAdapter(adapter: RenderAdapter): RenderAdapter {
  const given = adapter as Partial<RenderAdapter> | undefined;
  if (!given?.capabilities) {
    throw new TypeError('a render adapter is an object with `capabilities`, and is made at once');
  }
  const claims = Object.keys(given.capabilities) as Claim[];
  const unknown = claims.find((claim) => !(claim in abi.renderCapabilities));
  if (unknown) {
    throw new TypeError(`the render adapter claims "${unknown}", which is no capability`);
  }
  const needed = claims.flatMap((claim) =>
    adapter.capabilities[claim] ? (NEEDED_FOR[claim] ?? []) : [],
  );
  const missing = [...REQUIRED, ...needed].filter((name) => typeof adapter[name] !== 'function');
  if (missing.length > 0) {
    throw new TypeError(`the render adapter lacks ${missing.join(', ')}`);
  }
  return adapter;
}

export function writeCapabilities(heap: Heap, at: Pointer, { capabilities }: RenderAdapter): void {
  const layout = abi.renderCapabilities;
  const { device = '', maxSamples = 0, ...flags } = capabilities;
  for (const claim of Object.keys(flags) as (keyof typeof flags)[]) {
    heap.setBool(at + layout[claim], Boolean(flags[claim]));
  }
  heap.setText(at + layout.device, layout.textures - layout.device, device);
  heap.setU32(at + layout.maxSamples, maxSamples);
}

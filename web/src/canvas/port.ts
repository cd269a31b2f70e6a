// The imports of adapters/web/canvas.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Area, Heap } from '../heap.js';
import { readTexture, updateLevel, type TextureLevel } from '../render/resources.js';
import type { EngineCache } from '../engine-cache.js';
import { FILLS_PARENT, type Stage } from '../stage.js';
import { Table } from '../table.js';
import type { Affine, CanvasScene, Color, Item } from './engine.js';

const NO_ITEM = 0xffffffff;
const QUAD_FLOATS = abi.canvasQuad.SIZE / Float32Array.BYTES_PER_ELEMENT;

const readAffine = (heap: Heap, at: Pointer): Affine => [...heap.floats(at, 6)] as Affine;
const readColor = (heap: Heap, at: Pointer): Color => [...heap.floats(at, 4)] as Color;

function readBox(heap: Heap, at: Pointer): Area {
  const { x, y, width, height } = abi.canvasBox;
  return {
    x: heap.f32(at + x),
    y: heap.f32(at + y),
    width: heap.f32(at + width),
    height: heap.f32(at + height),
  };
}

function readItem(heap: Heap, at: Pointer): Item | undefined {
  const layout = abi.canvasItem;
  const has = (flag: number): boolean => (heap.u32(at + layout.flags) & flag) !== 0;
  const parent = heap.u32(at + layout.parent);
  if (!has(abi.ITEM_USED)) {
    return undefined;
  }
  return {
    parent: parent === NO_ITEM ? undefined : parent,
    z: heap.f32(at + layout.z),
    arrival: Number(heap.u64(at + layout.arrival)),
    local: readAffine(heap, at + layout.local),
    tint: readColor(heap, at + layout.tint),
    clip: has(abi.ITEM_CLIPS) ? readBox(heap, at + layout.clip) : undefined,
    isHidden: has(abi.ITEM_HIDDEN),
    rank: Number(has(abi.ITEM_SORTS_BY_Y)) - Number(has(abi.ITEM_SORTS_FIRST)),
    isNearest: has(abi.ITEM_NEAREST),
    isAdditive: has(abi.ITEM_ADDITIVE),
    snaps: has(abi.ITEM_SNAPS),
    texture: heap.u32(at + layout.texture),
    quads: heap
      .floats(heap.u32(at + layout.quads), heap.u32(at + layout.quadCount) * QUAD_FLOATS)
      .slice(),
  };
}

function canvasIn(element: HTMLElement, width: number, height: number): HTMLCanvasElement {
  const canvas =
    element.querySelector('canvas') ?? element.appendChild(document.createElement('canvas'));
  if (canvas.width !== width || canvas.height !== height || !canvas.style.position) {
    Object.assign(canvas, { width, height }).style.cssText = FILLS_PARENT;
  }
  return canvas;
}

interface Session {
  scene: CanvasScene;
  textures: Table<TextureLevel>;
}

export function canvasImports(
  heap: Heap,
  engineCache: EngineCache,
  stage: Stage,
): WebAssembly.ModuleImports {
  const sessions = new Table<Session>();

  function draw({ scene }: Session, frame: Pointer): number {
    const layout = abi.canvasFrame;
    const element = stage.layers.get(heap.u32(frame + layout.surface));
    const canvas = canvasIn(
      element,
      heap.u32(frame + layout.width),
      heap.u32(frame + layout.height),
    );
    return scene.draw(
      heap.u32(frame + layout.root),
      readColor(heap, frame + layout.background),
      canvas,
    );
  }

  return {
    create: (_setup: Pointer, error: Pointer) =>
      heap.attempt(error, () =>
        sessions.add({ scene: engineCache.get('pixi').createScene(), textures: new Table() }),
      ),
    destroy: (self: number) => sessions.take(self)?.scene.dispose(),
    setTexture: (self: number, id: number, data: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        const { scene, textures } = sessions.get(self);
        textures.set(id, readTexture(heap, data).levels[0]);
        scene.setTexture(id, textures.get(id));
      }),
    updateTexture: (
      self: number,
      id: number,
      area: Pointer,
      pixels: Pointer,
      stride: number,
      error: Pointer,
    ) =>
      heap.attempt(error, () => {
        const { scene, textures } = sessions.get(self);
        updateLevel(heap, textures.get(id), heap.area(area), pixels, stride);
        scene.setTexture(id, textures.get(id), heap.area(area));
      }),
    freeTexture(self: number, id: number) {
      sessions.get(self).textures.take(id);
      sessions.get(self).scene.setTexture(id);
    },
    update(self: number, items: Pointer, changed: Pointer, count: number) {
      sessions
        .get(self)
        .scene.update(
          [...heap.words(changed, count)].map((id) => [
            id,
            readItem(heap, items + id * abi.canvasItem.SIZE),
          ]),
        );
    },
    draw: (self: number, frame: Pointer, drawCalls: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        heap.setU32(drawCalls, draw(sessions.get(self), frame));
      }),
  };
}

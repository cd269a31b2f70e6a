// The imports of adapters/web/canvas.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { readShader, readTexture, updateLevel, type TextureLevel } from '../render/resources.js';
import type { EngineCache } from '../engine-cache.js';
import { cut } from '../render/reuse.js';
import { FILLS_PARENT, type Stage } from '../stage.js';
import { Table } from '../table.js';
import type { Batch, CanvasFrame, CanvasScene } from './engine.js';
import { createShading, readShading } from './shading.js';

const QUAD_FLOATS = abi.canvasQuad.SIZE / Float32Array.BYTES_PER_ELEMENT;

/** A view that is still right is kept, so that a steady frame makes none. */
const isAt = (view: Float32Array | Uint32Array, at: Pointer, length: number): boolean =>
  view.length === length && view.byteOffset === at >>> 0;

const createBatch = (): Batch => ({
  texture: 0,
  isNearest: false,
  isAdditive: false,
  clip: new Uint32Array(),
  quads: new Float32Array(),
  shading: createShading(),
});

function readBatch(heap: Heap, at: Pointer, quads: Pointer, batch: Batch): void {
  const layout = abi.canvasBatch;
  const first = quads + heap.u32(at + layout.firstQuad) * abi.canvasQuad.SIZE;
  const length = heap.u32(at + layout.quadCount) * QUAD_FLOATS;
  batch.texture = heap.u32(at + layout.texture);
  batch.isNearest = heap.bool(at + layout.nearest);
  batch.isAdditive = heap.bool(at + layout.additive);
  batch.clip = isAt(batch.clip, at + layout.clip, 4) ? batch.clip : heap.words(at + layout.clip, 4);
  batch.quads = isAt(batch.quads, first, length) ? batch.quads : heap.floats(first, length);
}

function readFrame(heap: Heap, at: Pointer, frame: CanvasFrame): CanvasFrame {
  const layout = abi.canvasFrame;
  const { batches, background } = frame;
  cut(batches, heap.u32(at + layout.batchCount));
  for (let index = 0; index < batches.length; index++) {
    const batch = heap.u32(at + layout.batches) + index * abi.canvasBatch.SIZE;
    readBatch(
      heap,
      batch,
      heap.u32(at + layout.quads),
      (batches[index] = batches.at(index) ?? createBatch()),
    );
    readShading(heap, at, batch, batches[index].shading);
  }
  frame.background = isAt(background, at + layout.background, 4)
    ? background
    : heap.floats(at + layout.background, 4);
  return frame;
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
  /** The last of each layer's surface. */
  frames: Map<number, CanvasFrame>;
}

export function canvasImports(
  heap: Heap,
  engineCache: EngineCache,
  stage: Stage,
): WebAssembly.ModuleImports {
  const sessions = new Table<Session>();

  function draw({ scene, frames }: Session, at: Pointer): void {
    const { surface, width, height } = abi.canvasFrame;
    const layer = heap.u32(at + surface);
    const frame = frames.get(layer) ?? { background: new Float32Array(), batches: [] };
    frames.set(layer, frame);
    scene.draw(
      readFrame(heap, at, frame),
      canvasIn(stage.layers.get(layer), heap.u32(at + width), heap.u32(at + height)),
    );
  }

  return {
    create: (_setup: Pointer, error: Pointer) =>
      heap.attempt(error, () =>
        sessions.add({
          scene: engineCache.get('pixi').createScene(),
          textures: new Table(),
          frames: new Map(),
        }),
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
    setShader: (self: number, id: number, program: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        sessions.get(self).scene.setShader(id, readShader(heap, program));
      }),
    freeShader(self: number, id: number) {
      sessions.get(self).scene.setShader(id);
    },
    draw: (self: number, frame: Pointer, drawCalls: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        draw(sessions.get(self), frame);
        heap.setU32(drawCalls, heap.u32(frame + abi.canvasFrame.batchCount));
      }),
  };
}

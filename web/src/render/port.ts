// The imports of adapters/web/render.c.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import type { EngineCache } from '../engine-cache.js';
import { FILLS_PARENT } from '../stage.js';
import { Table } from '../table.js';
import { readFrame } from './frame.js';
import { moveVertices, readGeometry, readMaterial, readTexture, updateLevel } from './resources.js';
import { MOST_SAMPLES, Session } from './session.js';

const CLAIMS = [
  'pixels',
  'shadows',
  'blending',
  'textures',
  'vertexColors',
  'metallicRoughness',
  'lines',
  'localLights',
  'sky',
  'fog',
  'toneMapping',
  'glow',
  'layers',
] as const;

function describeDevice(gl: WebGL2RenderingContext): string {
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info');
  return String(gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

export class RenderPort {
  private readonly sessions = new Table<Session>();

  constructor(
    private readonly heap: Heap,
    private readonly engineCache: EngineCache,
  ) {}

  /** A layer's surface is 1 more than its target, as seam_compositor_target has it. */
  show(surface: number, element: HTMLElement): void {
    const shown = this.sessions.entries().find(([, session]) => session.present(surface - 1));
    const canvas = shown?.[1].painter.canvas;
    if (canvas && canvas.parentElement !== element) {
      canvas.style.cssText = FILLS_PARENT;
      element.append(canvas);
    }
  }

  private writeCapabilities({ painter }: Session, at: Pointer): void {
    const { heap } = this;
    const layout = abi.renderCapabilities;
    const device = describeDevice(painter.gl);
    CLAIMS.forEach((claim) => {
      heap.setBool(at + layout[claim], true);
    });
    heap.setBool(at + layout.hardware, !/llvmpipe|swiftshader|software/i.test(device));
    heap.setText(
      at + layout.device,
      layout.textures - layout.device,
      `${painter.name} on ${device}`,
    );
    heap.setU32(at + layout.maxSamples, MOST_SAMPLES);
  }

  private resourceImports(): WebAssembly.ModuleImports {
    const { heap, sessions } = this;
    return {
      setGeometry: (self: number, id: number, data: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).store.geometries.replace(id, readGeometry(heap, data));
        }),
      freeGeometry(self: number, id: number) {
        sessions.get(self).store.geometries.replace(id);
      },
      moveVertices: (self: number, id: number, data: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          const geometry = sessions.get(self).store.geometries.get(id);
          const names = moveVertices(heap, data, geometry.data);
          geometry.variants.forEach((variant) => {
            variant.moved(names);
          });
        }),
      setMaterial: (self: number, id: number, data: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).store.materials.replace(id, readMaterial(heap, data));
        }),
      freeMaterial(self: number, id: number) {
        sessions.get(self).store.materials.replace(id);
      },
      setTexture: (self: number, id: number, data: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          const { store } = sessions.get(self);
          store.textureChanged(id);
          store.textures.replace(id, readTexture(heap, data));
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
          const { store } = sessions.get(self);
          store.textureChanged(id);
          updateLevel(heap, store.textures.get(id).data.levels[0], heap.area(area), pixels, stride);
        }),
      freeTexture(self: number, id: number) {
        sessions.get(self).store.textures.replace(id);
      },
      setTarget: (self: number, id: number, width: number, height: number, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).setTarget(id, width, height);
        }),
      freeTarget(self: number, id: number) {
        sessions.get(self).freeTarget(id);
      },
    };
  }

  imports(): WebAssembly.ModuleImports {
    const { heap, sessions } = this;
    return {
      ...this.resourceImports(),
      create: (engine: Pointer, error: Pointer) =>
        heap.attempt(error, () =>
          sessions.add(new Session(this.engineCache.get(heap.text(engine) as 'three' | 'babylon'))),
        ),
      destroy: (self: number) => sessions.take(self)?.dispose(),
      getCapabilities: (self: number, at: Pointer) => {
        this.writeCapabilities(sessions.get(self), at);
      },
      draw: (self: number, frame: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).draw(readFrame(heap, frame));
        }),
      composite: (self: number, id: number, sources: Pointer, count: number, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).composite(id, [...heap.words(sources, count)]);
        }),
      present: (self: number, id: number, error: Pointer) =>
        heap.attempt(error, () => sessions.get(self).present(id)),
      readPixels: (self: number, id: number, pixels: Pointer, error: Pointer) =>
        heap.attempt(error, () => {
          sessions.get(self).read(id, (size) => heap.bytes(pixels, size));
        }),
      finish(self: number) {
        sessions.get(self).painter.gl.finish();
      },
    };
  }
}

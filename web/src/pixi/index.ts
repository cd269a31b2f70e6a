// The PixiJS adapter. It draws each batch of the canvas as one mesh.
import { Container, WebGLRenderer, type GlProgram } from 'pixi.js';
import type { Engine } from '../game/engines.js';
import type { Batch, CanvasEngine, CanvasFrame, CanvasScene } from '../canvas/engine.js';
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';
import type { ShaderData } from '../render/adapter.js';
import { programFor } from './programs.js';
import { QuadMesh } from './quads.js';
import { Table } from '../table.js';
import { explainFailure } from '../render/webgl.js';
import { TextureSet } from './textures.js';

class PixiScene implements CanvasScene {
  private readonly images = new Table<TextureSet>();
  private readonly plain = programFor();
  private readonly programs = new Table<GlProgram>();
  private readonly stage = new Container();
  /** Each layer fills these in its turn. */
  private readonly meshes: QuadMesh[] = [];
  private shown = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  setTexture(id: number, level?: TextureLevel, changed?: Area): void {
    if (changed) {
      this.images.get(id).refresh(changed);
      return;
    }
    this.meshes.forEach((mesh) => {
      mesh.dropTexture();
    });
    this.images.take(id)?.dispose();
    if (level) {
      this.images.set(id, new TextureSet(level));
    }
  }

  setShader(id: number, data?: ShaderData): void {
    this.programs.take(id);
    if (data) {
      this.programs.set(id, programFor(data));
    }
  }

  private meshFor({ shading }: Batch): QuadMesh {
    const program = shading.isUsed ? this.programs.get(shading.shader) : this.plain;
    const { meshes } = this;
    let index = this.shown;
    while (index < meshes.length && meshes[index].program !== program) {
      index++;
    }
    if (index === meshes.length) {
      meshes.push(new QuadMesh(program));
      this.stage.addChild(meshes[index].mesh);
    }
    const found = meshes[index];
    if (index !== this.shown) {
      this.stage.swapChildren(found.mesh, meshes[this.shown].mesh);
      meshes[index] = meshes[this.shown];
    }
    return (meshes[this.shown++] = found);
  }

  private fillMeshes({ batches }: CanvasFrame): void {
    this.shown = 0;
    for (const batch of batches) {
      this.meshFor(batch).show(batch, this.images);
    }
    for (let index = this.shown; index < this.meshes.length; index++) {
      this.meshes[index].mesh.visible = false;
    }
  }

  draw(frame: CanvasFrame, canvas: HTMLCanvasElement): void {
    const [red, green, blue, alpha] = frame.background;
    const target = this.renderer.renderTarget.getRenderTarget(canvas);
    this.fillMeshes(frame);
    target.resize(canvas.width, canvas.height, 1);
    canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
    this.renderer.render({
      container: this.stage,
      target,
      clear: true,
      clearColor: [red * alpha, green * alpha, blue * alpha, alpha],
    });
  }

  dispose(): void {
    this.meshes.forEach((mesh) => {
      mesh.dispose();
    });
    this.stage.destroy();
    for (const [, image] of this.images.entries()) {
      image.dispose();
    }
  }
}

/** With multiView, Pixi listens on a canvas that has no context, and so would never get it back. */
function forwardContextEvents(renderer: WebGLRenderer): void {
  const { canvas } = renderer.gl;
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
  });
  canvas.addEventListener('webglcontextrestored', ({ type }) => {
    renderer.canvas.dispatchEvent(new Event(type));
  });
}

export async function load(): Promise<CanvasEngine> {
  // One context draws every layer, and Pixi copies each image to that layer's own canvas.
  const renderer = new WebGLRenderer();
  await renderer.init({
    multiView: true,
    backgroundAlpha: 0,
    width: 1,
    height: 1,
    skipExtensionImports: true,
  });
  forwardContextEvents(renderer);
  return {
    get isLost() {
      return renderer.gl.isContextLost();
    },
    createScene: () => new PixiScene(renderer),
    dispose() {
      renderer.destroy();
    },
  };
}

export const pixi = (): Engine<'canvas'> => ({
  role: 'canvas',
  loaders: { pixi: () => Promise.resolve({ load: () => explainFailure('PixiJS', load()) }) },
  adapter: ({ c }) => c.pixiAdapter(),
});

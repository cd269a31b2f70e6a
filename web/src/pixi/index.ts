// The PixiJS adapter. It mirrors the canvas's tree as nested containers.
import { Container, WebGLRenderer } from 'pixi.js';
import type { Engine } from '../game/engines.js';
import type { CanvasEngine, CanvasScene, Color, Item } from '../canvas/engine.js';
import type { Area } from '../heap.js';
import type { TextureLevel } from '../render/resources.js';
import { explainFailure } from '../render/webgl.js';
import { Node } from './node.js';
import { TextureSet } from './textures.js';

/** Below 0 when the first of two siblings is behind the second. */
function order(a: Item, b: Item): number {
  return (
    a.z - b.z ||
    a.rank - b.rank ||
    (a.rank > 0 ? a.local[5] - b.local[5] : 0) ||
    a.arrival - b.arrival
  );
}

class PixiScene implements CanvasScene {
  private readonly nodes = new Map<number, Node>();
  private readonly images = new Map<number, TextureSet>();
  /** Pixi draws a container without asking whether it is hidden, so each root gets one above it. */
  private readonly stages = new Map<number, Container>();

  constructor(private readonly renderer: WebGLRenderer) {}

  setTexture(id: number, level?: TextureLevel, changed?: Area): void {
    const old = this.images.get(id);
    if (old && changed) {
      old.refresh(changed);
      return;
    }
    this.images.delete(id);
    if (level) {
      this.images.set(id, new TextureSet(level));
    }
    for (const node of this.nodes.values()) {
      if (node.item.texture === id) {
        node.fill(this.images.get(id));
      }
    }
    old?.dispose();
  }

  /** Returns the node if it has yet to join its parent, and notes a parent that needs sorting. */
  private change(id: number, item: Item | undefined, unsorted: Set<number>): Node[] {
    const old = this.nodes.get(id);
    if (!item) {
      old?.dispose();
      this.nodes.delete(id);
      return [];
    }
    const node = old ?? new Node(item);
    const stays =
      old?.item.arrival === item.arrival &&
      old.item.parent === item.parent &&
      node.container.parent;
    if (item.parent !== undefined && (!stays || order(node.item, item) !== 0)) {
      unsorted.add(item.parent);
    }
    node.item = item;
    node.place();
    node.fill(this.images.get(item.texture));
    this.nodes.set(id, node);
    return stays ? [] : [node];
  }

  private sortChildren(parent: number): void {
    const children = [...this.nodes.values()].filter((node) => node.item.parent === parent);
    children.sort((a, b) => order(a.item, b.item));
    children.forEach((node, index) => (node.container.zIndex = index));
    this.nodes.get(parent)?.children.sortChildren();
  }

  update(changes: [number, Item | undefined][]): void {
    const unsorted = new Set<number>();
    const moved = changes.flatMap(([id, item]) => this.change(id, item, unsorted));
    // All leave before any arrives, since two may have swapped places as parent and child.
    moved.forEach((node) => {
      node.container.removeFromParent();
    });
    for (const { item, container } of moved) {
      if (item.parent !== undefined) {
        this.nodes.get(item.parent)?.children.addChild(container);
      }
    }
    unsorted.forEach((parent) => {
      this.sortChildren(parent);
    });
  }

  draw(root: number, [red, green, blue, alpha]: Color, canvas: HTMLCanvasElement): number {
    const stage = this.stages.get(root) ?? new Container();
    const container = this.nodes.get(root)?.container;
    this.stages.set(root, stage);
    if (container && container.parent !== stage) {
      stage.addChild(container);
    }
    const target = this.renderer.renderTarget.getRenderTarget(canvas);
    target.resize(canvas.width, canvas.height, 1);
    canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
    this.renderer.render({
      container: stage,
      target,
      clear: true,
      clearColor: [red * alpha, green * alpha, blue * alpha, alpha],
    });
    return stage.renderGroup.instructionSet.instructionSize;
  }

  dispose(): void {
    this.nodes.forEach((node) => {
      node.dispose();
    });
    this.stages.forEach((stage) => {
      stage.destroy();
    });
    this.images.forEach((image) => {
      image.dispose();
    });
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

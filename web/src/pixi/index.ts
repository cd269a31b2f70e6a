// The PixiJS adapter. It mirrors the canvas's tree as nested containers.
import { Container, WebGLRenderer } from 'pixi.js';
import type { Engine } from '../game/engines.js';
import type { CanvasEngine, CanvasScene, Color, Item } from '../canvas/engine.js';
import type { TextureLevel } from '../render/resources.js';
import { Node } from './node.js';
import { TextureSet } from './textures.js';

class PixiScene implements CanvasScene {
  private readonly nodes = new Map<number, Node>();
  private readonly images = new Map<number, TextureSet>();
  /** Pixi draws a container without asking whether it is hidden, so each root gets one above it. */
  private readonly stages = new Map<number, Container>();

  constructor(private readonly renderer: WebGLRenderer) {}

  setTexture(id: number, level?: TextureLevel): void {
    const old = this.images.get(id);
    if (old && old.level === level) {
      old.isStale = true;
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

  private change(id: number, item: Item | undefined): Node[] {
    const old = this.nodes.get(id);
    if (!item) {
      old?.dispose();
      this.nodes.delete(id);
      return [];
    }
    const node = old ?? new Node(item);
    const keepsItsPlace =
      old &&
      ['parent', 'z', 'arrival'].every(
        (key) => old.item[key as keyof Item] === item[key as keyof Item],
      );
    node.item = item;
    node.place();
    node.fill(this.images.get(item.texture));
    this.nodes.set(id, node);
    return keepsItsPlace && node.container.parent ? [] : [node];
  }

  private sortChildren(parent: number): void {
    const children = [...this.nodes.values()].filter((node) => node.item.parent === parent);
    children.sort((a, b) => a.item.z - b.item.z || a.item.arrival - b.item.arrival);
    children.forEach((node, index) => (node.container.zIndex = index));
    this.nodes.get(parent)?.children.sortChildren();
  }

  update(changes: [number, Item | undefined][]): void {
    const moved = changes.flatMap(([id, item]) => this.change(id, item));
    // All leave before any arrives, since two may have swapped places as parent and child.
    moved.forEach((node) => {
      node.container.removeFromParent();
    });
    const parents = new Set<number>();
    for (const { item, container } of moved) {
      if (item.parent !== undefined) {
        this.nodes.get(item.parent)?.children.addChild(container);
        parents.add(item.parent);
      }
    }
    parents.forEach((parent) => {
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
    this.images.forEach((image) => {
      image.refresh();
    });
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
  loaders: { pixi: () => Promise.resolve({ load }) },
  adapter: ({ c }) => c.pixiAdapter(),
});

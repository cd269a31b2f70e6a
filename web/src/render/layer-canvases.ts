// Shows several layers with one WebGL context. Its canvas goes in the element of the 3D scene. Each
// other layer has a 2D canvas, to which it is copied, by way of that one, only when it has changed.
import { FILLS_PARENT } from '../stage.js';
import type { ShownLayer } from './adapter.js';

function place(canvas: HTMLCanvasElement, element: HTMLElement): void {
  if (canvas.parentElement !== element) {
    canvas.style.cssText = FILLS_PARENT;
    element.append(canvas);
  }
}

export class LayerCanvases {
  private readonly copies = new Map<number, CanvasRenderingContext2D>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    /** Fills the canvas with a target, at its size. */
    private readonly fill: (target: number) => void,
  ) {}

  private copyOf(target: number): CanvasRenderingContext2D {
    const copy = this.copies.get(target) ?? document.createElement('canvas').getContext('2d');
    if (!copy) {
      throw new Error('this browser has no 2D canvas');
    }
    this.copies.set(target, copy);
    return copy;
  }

  private copy({ target, element }: ShownLayer): void {
    const { canvas } = this;
    const copy = this.copyOf(target);
    this.fill(target);
    if (copy.canvas.width !== canvas.width || copy.canvas.height !== canvas.height) {
      copy.canvas.width = canvas.width;
      copy.canvas.height = canvas.height;
    }
    copy.globalCompositeOperation = 'copy';
    copy.drawImage(canvas, 0, 0);
    place(copy.canvas, element);
  }

  show(layers: readonly ShownLayer[]): void {
    let scene: ShownLayer | undefined;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index];
      if (layer.isScene && !scene) {
        scene = layer;
      } else if (layer.isChanged) {
        this.copy(layer);
      }
    }
    // It comes last, since the canvas shows what was last put in it.
    if (scene) {
      this.fill(scene.target);
      place(this.canvas, scene.element);
    }
  }

  forget(target: number): void {
    this.copies.get(target)?.canvas.remove();
    this.copies.delete(target);
  }
}

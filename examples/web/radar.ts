// A Canvas 2D layer that draws the entities which the game mirrors to it.
import type { LayerService, Mirror } from 'seam-web';

interface Blip {
  color: string;
  x: number;
  z: number;
}

/** From the middle of the arena to the radar's edge. */
const REACH = 20;

export class Radar implements LayerService {
  readonly name = 'radar';
  readonly layers = [{ name: 'radar', order: 105 }];
  private readonly canvas = Object.assign(document.createElement('canvas'), { className: 'radar' });
  private readonly blips = new Set<Blip>();

  /** Gives each entity with this component a blip. */
  track(component: string, color: string): Mirror<Blip> {
    return {
      component,
      create: () => ({ color, x: 0, z: 0 }),
      apply: (blip, { pose }) => ([blip.x, , blip.z] = pose.position),
      attach: (blip) => this.blips.add(blip),
      detach: (blip) => this.blips.delete(blip),
    };
  }

  mount([element]: HTMLElement[]): void {
    element.append(this.canvas);
  }

  unmount(): void {
    this.canvas.remove();
  }

  draw(): void {
    const side = Math.round(this.canvas.clientWidth * devicePixelRatio);
    // Setting the size also clears it.
    this.canvas.width = this.canvas.height = side;
    const context = this.canvas.getContext('2d');
    if (!context) {
      throw new Error('this browser has no 2D canvas');
    }
    context.setTransform(side / REACH / 2, 0, 0, side / REACH / 2, side / 2, side / 2);
    for (const { color, x, z } of this.blips) {
      context.fillStyle = color;
      context.beginPath();
      context.arc(x, z, 0.8, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

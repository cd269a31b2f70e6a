// One device of the renderer adapter: its targets, and the order of a frame.
import type { Area } from '../heap.js';
import { Table } from '../table.js';
import type { Frame, Sky } from './frame.js';
import { packFrame } from './look.js';
import type { Kinds, Painter, TargetOptions } from './painter.js';
import * as passes from './screen-shaders.js';
import { Store } from './store.js';

export type RenderEngine = Painter<Kinds>;

export const MOST_SAMPLES = 4;
const TRANSPARENT = [0, 0, 0, 0];

/** The engine's side of an image. It is made when first drawn: most layers are not this engine's. */
class Sheet {
  private made?: Kinds['target'];
  private key = '';

  constructor(private readonly painter: RenderEngine) {}

  get current(): Kinds['target'] | undefined {
    return this.made;
  }

  /** Other options than last time lose the image. */
  fit(options: TargetOptions): Kinds['target'] {
    const key = JSON.stringify(options);
    if (!this.made || key !== this.key) {
      this.made?.dispose();
      this.made = this.painter.createTarget(options);
      this.key = key;
    }
    return this.made;
  }

  dispose(): void {
    this.made?.dispose();
    this.made = undefined;
  }
}

interface Target {
  whole: Area;
  sheet: Sheet;
}

/** The ray at the target's corner, and its change for a column and for a row. */
function raysOf({ camera: { view, projection } }: Frame, area: Area): number[][] {
  const axis = (row: number, length: number): number[] =>
    [0, 4, 8].map((column) => view[column + row] * length);
  const spread = projection[11] === 0 ? 0 : 2;
  const across = axis(0, spread / (projection[0] * area.width));
  const down = axis(1, -spread / (projection[5] * area.height));
  const corner = axis(2, -1).map(
    (part, index) =>
      part - across[index] * (area.x + area.width / 2) - down[index] * (area.y + area.height / 2),
  );
  return [corner, across, down];
}

function skyValues(sky: Sky, rays: number[][]): number[] {
  const vectors = [...sky.colors, [...sky.toSun, sky.sunCosine], [sky.haloExponent], ...rays];
  return vectors.flatMap((vector) => [...vector, 0, 0, 0].slice(0, 4));
}

export class Session {
  readonly store: Store<Kinds>;
  private readonly targets = new Table<Target>();
  private readonly glowSheets: Sheet[];

  constructor(readonly painter: RenderEngine) {
    this.store = new Store(painter);
    this.glowSheets = [new Sheet(painter), new Sheet(painter), new Sheet(painter)];
  }

  setTarget(id: number, width: number, height: number): void {
    const largest = this.painter.gl.getParameter(this.painter.gl.MAX_TEXTURE_SIZE) as number | null;
    if (Math.max(width, height) > (largest ?? Infinity)) {
      throw new Error(
        `an image of ${width} x ${height} is past this browser's limit of ${largest} a side`,
      );
    }
    this.freeTarget(id);
    this.targets.set(id, { whole: { x: 0, y: 0, width, height }, sheet: new Sheet(this.painter) });
  }

  freeTarget(id: number): void {
    this.targets.take(id)?.sheet.dispose();
  }

  private arrange(frame: Frame): void {
    const { store } = this;
    const projection = frame.camera.projection.map((value, index) =>
      index % 4 === 1 ? -value : value,
    );
    this.painter.arrange({
      camera: { view: frame.camera.view, projection },
      lights: frame.lights,
      shadow: frame.shadow,
      instances: frame.instances,
      casters: store.drawsOf(frame.shadow?.batches ?? [], 'shadow'),
      draws: [...store.drawsOf(frame.opaque, 'opaque'), ...store.drawsOf(frame.blended, 'blended')],
    });
  }

  /** The scene is drawn again, with each surface showing only what it gives off. */
  private addGlow(frame: Frame, image: Kinds['target'], whole: Area, area: Area): void {
    const { painter } = this;
    const { block, intensity } = frame.glow;
    const cells = {
      x: 0,
      y: 0,
      width: Math.ceil(area.width / block),
      height: Math.ceil(area.height / block),
    };
    const glow = this.glowSheets[0].fit({ width: whole.width, height: whole.height, samples: 1 });
    const [first, second] = this.glowSheets
      .slice(1)
      .map((sheet) =>
        sheet.fit({ width: cells.width, height: cells.height, samples: 1, isPrecise: true }),
      );
    const values = [area.x, area.y, area.width, area.height, block, intensity];
    painter.frameUniforms.set(packFrame(frame, true));
    painter.clear(glow, area, TRANSPARENT);
    painter.render(glow, area);
    painter.runPass(passes.GATHER_GLOW, values, glow, first, cells);
    painter.runPass(passes.BLUR_GLOW, [1, 0], first, second, cells);
    painter.runPass(passes.BLUR_GLOW, [0, 1], second, first, cells);
    painter.runPass(passes.ADD_GLOW, values, first, image, area);
  }

  draw(frame: Frame): void {
    const { painter } = this;
    const { whole, sheet } = this.targets.get(frame.target);
    const area = frame.viewport.width > 0 ? frame.viewport : whole;
    if (painter.isLost || area.height === 0) {
      return;
    }
    const image = sheet.fit({
      width: whole.width,
      height: whole.height,
      samples: frame.samples > 1 ? MOST_SAMPLES : 1,
    });
    painter.clear(image, area, frame.clearColor);
    if (frame.sky) {
      painter.runPass(
        passes.SKY,
        skyValues(frame.sky, raysOf(frame, area)),
        undefined,
        image,
        area,
      );
    }
    this.arrange(frame);
    painter.frameUniforms.set(packFrame(frame, false));
    painter.render(image, area);
    if (frame.glow.intensity > 0) {
      this.addGlow(frame, image, whole, area);
    }
  }

  composite(id: number, sources: number[]): void {
    const { whole, sheet } = this.targets.get(id);
    if (this.painter.isLost) {
      return;
    }
    const image = sheet.fit({ width: whole.width, height: whole.height, samples: 1 });
    this.painter.clear(image, whole, TRANSPARENT);
    for (const source of sources.flatMap((each) => this.targets.get(each).sheet.current ?? [])) {
      this.painter.runPass(passes.LAY_OVER, [], source, image, whole);
    }
  }

  /** Copies a target to the engine's canvas. Returns false when it was never drawn. */
  present(id: number): boolean {
    const target = this.targets.find(id);
    if (target?.sheet.current && !this.painter.isLost) {
      this.painter.runPass(passes.TURN_UPRIGHT, [], target.sheet.current, undefined, target.whole);
    }
    return target?.sheet.current !== undefined;
  }

  /** `room` gives the bytes to fill, once it is told how many. */
  read(id: number, room: (size: number) => Uint8Array): void {
    const { whole, sheet } = this.targets.get(id);
    if (!sheet.current || this.painter.isLost) {
      throw new Error('there is no image to read');
    }
    this.painter.read(sheet.current, room(4 * whole.width * whole.height));
  }

  dispose(): void {
    this.targets.entries().forEach(([id]) => {
      this.freeTarget(id);
    });
    this.glowSheets.forEach((sheet) => {
      sheet.dispose();
    });
    this.store.dispose();
  }
}

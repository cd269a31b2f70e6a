// One item of the canvas: a container with its quads, and then the containers of its children.
import { Container, Graphics, Matrix, Mesh, MeshGeometry } from 'pixi.js';
import type { Color, Item } from '../canvas/engine.js';
import { canvasQuad } from '../generated/abi.js';
import type { TextureLevel } from '../render/resources.js';
import type { TextureSet } from './textures.js';

/** The floats of a quad, and where its members start among them. */
const [QUAD, PLACE, SOURCE, COLOR] = (['SIZE', 'place', 'source', 'color'] as const).map(
  (member) => canvasQuad[member] / Float32Array.BYTES_PER_ELEMENT,
);
const TRIANGLES = [0, 1, 3, 0, 3, 2];

function paint(container: Container, [red, green, blue, alpha]: Color): void {
  container.tint = [red, green, blue].map((part) => Math.min(Math.max(part, 0), 1));
  container.alpha = alpha;
}

/** A mesh has one colour, so quads are cut into runs of one. */
function* runsOf(quads: Float32Array): Generator<Float32Array> {
  let start = 0;
  for (let next = QUAD; start < quads.length; next += QUAD) {
    let isAlike = next < quads.length;
    for (let part = COLOR; isAlike && part < COLOR + 4; part++) {
      isAlike = quads[start + part] === quads[next + part];
    }
    if (!isAlike) {
      yield quads.subarray(start, next);
      start = next;
    }
  }
}

function geometryOf(quads: Float32Array, { width, height }: TextureLevel): MeshGeometry {
  const count = quads.length / QUAD;
  const positions = new Float32Array(8 * count);
  const uvs = new Float32Array(8 * count);
  for (let corner = 0; corner < 4 * count; corner++) {
    const place = (corner >> 2) * QUAD + PLACE;
    const source = (corner >> 2) * QUAD + SOURCE;
    const u = corner & 1;
    const v = (corner >> 1) & 1;
    positions[2 * corner] = quads[place + 4] + u * quads[place] + v * quads[place + 2];
    positions[2 * corner + 1] = quads[place + 5] + u * quads[place + 1] + v * quads[place + 3];
    uvs[2 * corner] = (quads[source] + u * quads[source + 2]) / width;
    uvs[2 * corner + 1] = (quads[source + 1] + v * quads[source + 3]) / height;
  }
  const indices = new Uint32Array(6 * count).map(
    (_, index) => 4 * Math.floor(index / 6) + TRIANGLES[index % 6],
  );
  return new MeshGeometry({ positions, uvs, indices });
}

function looksAlike(a: Item, b: Item): boolean {
  return (
    a.isNearest === b.isNearest &&
    a.isAdditive === b.isAdditive &&
    a.snaps === b.snaps &&
    a.quads.length === b.quads.length &&
    a.quads.every((number, index) => number === b.quads[index])
  );
}

function meshOf(quads: Float32Array, item: Item, image: TextureSet): Mesh {
  const mesh = new Mesh({
    geometry: geometryOf(quads, image.level),
    texture: image.texture(item.isNearest),
    roundPixels: item.snaps,
    blendMode: item.isAdditive ? 'add' : 'normal',
  });
  paint(mesh, [...quads.subarray(COLOR, COLOR + 4)] as Color);
  return mesh;
}

export class Node {
  readonly container = new Container();
  readonly children = new Container();
  private readonly content = new Container<Mesh>();
  private clip?: Graphics;
  private drawnItem?: Item;
  private drawnFrame?: TextureSet;

  constructor(public item: Item) {
    this.container.addChild(this.content, this.children);
  }

  private clearContent(): void {
    for (const mesh of this.content.removeChildren()) {
      const { geometry } = mesh;
      mesh.destroy();
      geometry.destroy();
    }
  }

  /** Moving a node changes it too, and must not rebuild its meshes. */
  fill(image?: TextureSet): void {
    const { item } = this;
    if (!this.drawnItem || !looksAlike(item, this.drawnItem) || image !== this.drawnFrame) {
      this.clearContent();
      for (const run of runsOf(item.quads)) {
        if (image) {
          this.content.addChild(meshOf(run, item, image));
        }
      }
      this.drawnItem = item;
      this.drawnFrame = image;
    }
  }

  place(): void {
    const { container, item } = this;
    container.setFromMatrix(new Matrix(...item.local));
    container.visible = !item.isHidden;
    paint(container, item.tint);
    if (item.clip) {
      const { x, y, width, height } = item.clip;
      this.clip ??= container.addChild(new Graphics());
      this.clip.clear().rect(x, y, width, height).fill();
    } else {
      this.clip?.clear();
    }
    container.mask = item.clip ? (this.clip ?? null) : null;
  }

  dispose(): void {
    this.children.removeChildren();
    this.clearContent();
    this.container.destroy({ children: true });
  }
}

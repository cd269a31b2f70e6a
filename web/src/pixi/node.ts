// One item of the canvas: a container with its quads, and then the containers of its children.
import { Container, Graphics, Matrix, Mesh, MeshGeometry } from 'pixi.js';
import type { Color, Item, Quad } from '../canvas/engine.js';
import type { TextureSet } from './textures.js';

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const TRIANGLES = [0, 1, 2, 0, 2, 3];

function paint(container: Container, [red, green, blue, alpha]: Color): void {
  container.tint = [red, green, blue].map((part) => Math.min(Math.max(part, 0), 1));
  container.alpha = alpha;
}

/** A mesh has one colour, so quads are cut into runs of one. */
function runsOf(quads: Quad[]): Quad[][] {
  const runs: Quad[][] = [];
  for (const quad of quads) {
    const last = runs.at(-1);
    if (last?.[0].color.every((part, index) => part === quad.color[index])) {
      last.push(quad);
    } else {
      runs.push([quad]);
    }
  }
  return runs;
}

function meshOf(quads: Quad[], item: Item, image: TextureSet): Mesh {
  const { width, height } = image.level;
  const positions = quads.flatMap(({ place: [ax, ay, bx, by, x, y] }) =>
    CORNERS.flatMap(([u, v]) => [x + u * ax + v * bx, y + u * ay + v * by]),
  );
  const uvs = quads.flatMap(({ source }) =>
    CORNERS.flatMap(([u, v]) => [
      (source.x + u * source.width) / width,
      (source.y + v * source.height) / height,
    ]),
  );
  const indices = quads.flatMap((_, quad) => TRIANGLES.map((corner) => 4 * quad + corner));
  const geometry = new MeshGeometry({
    positions: Float32Array.from(positions),
    uvs: Float32Array.from(uvs),
    indices: Uint32Array.from(indices),
  });
  const mesh = new Mesh({
    geometry,
    texture: image.texture(item.isNearest),
    roundPixels: item.snaps,
    blendMode: item.isAdditive ? 'add' : 'normal',
  });
  paint(mesh, quads[0].color);
  return mesh;
}

export class Node {
  readonly container = new Container();
  readonly children = new Container();
  private readonly content = new Container<Mesh>();
  private clip?: Graphics;
  private drawnQuads = '';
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
    const quads = JSON.stringify([item.quads, item.isNearest, item.isAdditive, item.snaps]);
    if (quads !== this.drawnQuads || image !== this.drawnFrame) {
      this.clearContent();
      for (const run of runsOf(item.quads)) {
        if (image) {
          this.content.addChild(meshOf(run, item, image));
        }
      }
      this.drawnQuads = quads;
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

// The cells of a TileMap. docs/2d.md has the rules.
import type { Entity } from '../ecs/entity.js';
import { SeamError } from '../core/errors.js';
import type { Pointer } from '../exports.js';
import type { Json, Vec2, Vec3 } from '../fields/define.js';
import * as abi from '../generated/abi.js';
import * as check from '../ports/checks.js';
import type { Marshal } from '../ports/marshal.js';
import { readVec3, writeVec3, type Vec3Input } from '../ports/vectors.js';

/** What a cell holds. An `id` of 0 is no tile. */
export interface Tile {
  id: number;
  flipX: boolean;
  flipY: boolean;
  flipDiagonal: boolean;
  /** Of an IntGrid. */
  value: number;
}

export interface TileInfo {
  /** Its class. */
  type: string;
  properties: Record<string, Json>;
}

/** `map` is an entity with a TileMap. Without a `layer`, it is the hindmost that has cells. */
export class Tiles {
  /** @internal */
  constructor(private readonly marshal: Marshal) {}

  private nameOf(layer?: string): Pointer {
    return layer === undefined ? 0 : this.marshal.text(layer, 'layer');
  }

  private finish(map: Entity, succeeded: number): void {
    if (!this.marshal.core.finish(succeeded)) {
      throw new SeamError('notFound', `${map.toString()} has no map, or its file is not here`);
    }
  }

  /** The cell that a point of the world lies in. */
  findCell(map: Entity, point: Vec3Input, layer?: string): Vec2 {
    const m = this.marshal;
    const { slot, generation } = m.entity(map, 'map');
    const [at, cell] = [m.core.scratch.take(abi.vec3.SIZE), m.core.scratch.take(8)];
    writeVec3(m, at, point, 'point');
    const isFound = m.core.c.tileMapFindCell(
      m.world.at,
      slot,
      generation,
      this.nameOf(layer),
      at,
      cell,
      cell + 4,
    );
    const found = { x: m.heap.u32(cell) | 0, y: m.heap.u32(cell + 4) | 0 };
    this.finish(map, isFound);
    return found;
  }

  /** The point of the world at a cell's centre. */
  cellCenter(map: Entity, { x, y }: Vec2, layer?: string): Vec3 {
    const m = this.marshal;
    const { slot, generation } = m.entity(map, 'map');
    const at = m.core.scratch.take(abi.vec3.SIZE);
    const isFound = m.core.c.tileMapCellCenter(
      m.world.at,
      slot,
      generation,
      this.nameOf(layer),
      check.integer(x, 'x'),
      check.integer(y, 'y'),
      at,
    );
    const center = readVec3(m, at, { x: 0, y: 0, z: 0 });
    this.finish(map, isFound);
    return center;
  }

  /** A cell outside the layer is empty. */
  get(map: Entity, { x, y }: Vec2, layer?: string): Tile {
    const { core, heap, world } = this.marshal;
    const { slot, generation } = this.marshal.entity(map, 'map');
    const at = core.scratch.take(abi.tile.SIZE);
    const isFound = core.c.tileMapGetTile(
      world.at,
      slot,
      generation,
      this.nameOf(layer),
      check.integer(x, 'x'),
      check.integer(y, 'y'),
      at,
    );
    const tile = {
      id: heap.u32(at + abi.tile.id),
      flipX: heap.bool(at + abi.tile.flipX),
      flipY: heap.bool(at + abi.tile.flipY),
      flipDiagonal: heap.bool(at + abi.tile.flipDiagonal),
      value: heap.u32(at + abi.tile.value) | 0,
    };
    this.finish(map, isFound);
    return tile;
  }

  /** Replaces all that a cell holds. A saved game keeps the change. */
  set(map: Entity, { x, y }: Vec2, tile: Partial<Tile>, layer?: string): void {
    const { core, heap, world } = this.marshal;
    const { slot, generation } = this.marshal.entity(map, 'map');
    const at = core.scratch.take(abi.tile.SIZE);
    heap.setU32(at + abi.tile.id, check.integer(tile.id ?? 0, 'id'));
    heap.setBool(at + abi.tile.flipX, tile.flipX ?? false);
    heap.setBool(at + abi.tile.flipY, tile.flipY ?? false);
    heap.setBool(at + abi.tile.flipDiagonal, tile.flipDiagonal ?? false);
    heap.setU32(at + abi.tile.value, check.integer(tile.value ?? 0, 'value'));
    this.finish(
      map,
      core.c.tileMapSetTile(
        world.at,
        slot,
        generation,
        this.nameOf(layer),
        check.integer(x, 'x'),
        check.integer(y, 'y'),
        at,
      ),
    );
  }

  /** What the editor says of a kind of tile, or null for an id that names none. */
  info(map: Entity, id: number): TileInfo | null {
    const { core, heap, world } = this.marshal;
    const { slot, generation } = this.marshal.entity(map, 'map');
    const at = core.scratch.take(abi.tileInfo.SIZE);
    const isKnown = core.c.tileMapGetTileInfo(
      world.at,
      slot,
      generation,
      check.integer(id, 'id'),
      at,
    );
    const textAt = (member: number): string => heap.text(heap.u32(at + member));
    return core.finish(
      isKnown
        ? {
            type: textAt(abi.tileInfo.type),
            properties: JSON.parse(textAt(abi.tileInfo.properties)) as TileInfo['properties'],
          }
        : null,
    );
  }
}

// One node of yours for each entity, and the tree that they make.
import { SeamError } from '../core/errors.js';
import type { Entity } from '../ecs/entity.js';
import type { World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { Table } from '../table.js';

/** Neither may change the registry. */
export interface RegistryOptions<Node> {
  /** Puts a node under `parent`, or at the root, and takes it out of wherever it was. */
  attach: (node: Node, parent: Node | undefined) => void;
  /** Takes a node, whose children have been moved away, out of the tree and frees it. */
  detach: (node: Node) => void;
}

export class NodeRegistry<Node> {
  readonly #world: World;
  /** The engine knows each by its number here. */
  readonly #nodes = new Table<Node>();
  readonly #handle: number;
  #registry: Pointer;
  #create?: (entity: Entity) => Node;

  /** @internal */
  constructor(world: World, options: RegistryOptions<Node>) {
    const { core } = world;
    const desc = core.scratch.take(abi.registryDesc.SIZE);
    this.#world = world;
    this.#handle = core.callbacks.add((signal, first, parent) =>
      this.#receive(options, signal, first, parent),
    );
    core.writeCallback(desc + abi.registryDesc.attach, abi.ON_ATTACH);
    core.writeCallback(desc + abi.registryDesc.detach, abi.ON_DETACH);
    core.heap.setU32(desc + abi.registryDesc.user, this.#handle);
    core.heap.copy(
      desc + abi.registryDesc.context,
      core.c.worldContext(world.at),
      abi.context.SIZE,
    );
    this.#registry = core.finish(core.c.registryCreate(desc, 0));
  }

  #receive(
    { attach, detach }: RegistryOptions<Node>,
    signal: number,
    first: Pointer,
    parent: Pointer,
  ): number {
    if (signal === abi.ON_ATTACH) {
      attach(this.nodeAt(first) as Node, this.nodeAt(parent));
    } else if (signal === abi.ON_DETACH) {
      detach(this.#nodes.take(this.#world.core.heap.u32(first)) as Node);
    } else if (this.#create) {
      return this.keep(this.#create(this.#world.entities.require(first)));
    }
    return 0;
  }

  /** @internal */
  get at(): Pointer {
    if (this.#registry === 0) {
      throw new SeamError('stale', 'the registry was destroyed');
    }
    return this.#registry;
  }

  /** @internal Reads a seam_node. */
  nodeAt(at: Pointer): Node | undefined {
    return this.#nodes.find(this.#world.core.heap.u32(at));
  }

  /** @internal Gives the id of its seam_node. */
  keep(node: Node | undefined): number {
    return node === undefined ? 0 : this.#nodes.add(node);
  }

  #idOf(entity: Entity | null): { slot: number; generation: number } {
    return entity ? this.#world.entities.own(entity) : { slot: 0, generation: 0 };
  }

  get size(): number {
    return this.#world.core.c.registryCount(this.at);
  }

  get(entity: Entity): Node | undefined {
    const { slot, generation } = this.#idOf(entity);
    return this.nodeAt(this.#world.core.c.registryGet(this.at, slot, generation));
  }

  /** The entity's node. One that is missing is created, and attached under the node of `parent`. */
  ensure(entity: Entity, create: (entity: Entity) => Node, parent: Entity | null = null): Node {
    const { core } = this.#world;
    const [own, above] = [this.#idOf(entity), this.#idOf(parent)];
    const make = core.c.pageCallback(abi.ON_MAKE);
    this.#create = create;
    const node = this.nodeAt(
      core.c.registryEnsure(
        this.at,
        own.slot,
        own.generation,
        above.slot,
        above.generation,
        make,
        this.#handle,
      ),
    );
    if (core.finish(node) === undefined) {
      throw new SeamError('argument', `no node was made for ${entity.toString()}`);
    }
    return node as Node;
  }

  /** Moves a node under that of `parent`, or to the root. Gives false for a missing node or a loop. */
  reparent(entity: Entity, parent: Entity | null): boolean {
    const { core } = this.#world;
    const [own, above] = [this.#idOf(entity), this.#idOf(parent)];
    return core.finish(
      core.c.registryReparent(this.at, own.slot, own.generation, above.slot, above.generation) !==
        0,
    );
  }

  /** Moves the node's children to the root, and then detaches it. Gives whether there was one. */
  remove(entity: Entity): boolean {
    const { core } = this.#world;
    const { slot, generation } = this.#idOf(entity);
    return core.finish(core.c.registryRemove(this.at, slot, generation) !== 0);
  }

  clear(): void {
    this.#world.core.c.registryClear(this.at);
    this.#world.core.finish();
  }

  /** Those that have nodes. */
  entities(): Entity[] {
    const { core, entities } = this.#world;
    const all = [];
    let entity = entities.read(core.c.registryNext(this.at, 0, 0));
    while (entity) {
      all.push(entity);
      entity = entities.read(core.c.registryNext(this.at, entity.slot, entity.generation));
    }
    return all;
  }

  /** The entity under whose node this one's is. */
  parentOf(entity: Entity): Entity | null {
    const { slot, generation } = this.#idOf(entity);
    return this.#world.entities.read(this.#world.core.c.registryParent(this.at, slot, generation));
  }

  /** From the entity of each nested node to that of its parent. It is a copy. */
  get parents(): Map<Entity, Entity> {
    return new Map(
      this.entities().flatMap((entity) => {
        const parent = this.parentOf(entity);
        return parent ? [[entity, parent]] : [];
      }),
    );
  }

  /** @internal */
  destroy(): void {
    const { core } = this.#world;
    core.c.registryDestroy(this.#registry);
    core.callbacks.remove(this.#handle);
    this.#registry = 0;
  }
}

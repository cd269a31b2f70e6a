// Keeps a node of yours for each entity: made, placed, parented and freed in step with the world.
import { SeamError } from '../core/errors.js';
import { Hand } from '../ecs/accessors.js';
import type { AnyComponent, Component } from '../ecs/component.js';
import type { ByEntity } from '../ecs/entities.js';
import { put } from '../ecs/entities.js';
import type { Entity } from '../ecs/entity.js';
import { Views } from '../ecs/views.js';
import type { World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import type { DeepReadonly } from '../fields/define.js';
import * as abi from '../generated/abi.js';
import { Transform, type TransformFields } from '../generated/components.js';
import { createBlender } from './blend.js';
import { NodeRegistry, type RegistryOptions } from './registry.js';

export interface SyncView<Renderable, Pose> {
  readonly entity: Entity;
  readonly renderable: DeepReadonly<Renderable>;
  /** Where the node belongs in this frame. It can be read only during the call. */
  readonly transform: DeepReadonly<Pose>;
}

export interface SyncOptions<Node, Renderable, Pose = TransformFields> {
  /** No two systems or syncs of a game have the same one. */
  name: string;
  /** An active entity has a node exactly while it has this and the transform. */
  renderable: Component<Renderable>;
  /** By default it is Transform. One of your own must hold no text, list or map. */
  transform?: Component<Pose>;
  /** One that no other sync uses, or the two functions to make one of. */
  registry: NodeRegistry<Node> | RegistryOptions<Node>;
  create: (view: NoInfer<SyncView<Renderable, Pose>>) => Node;
  /** Runs after `create`, and when the transform or one of `redraws` has another value. */
  apply: (node: Node, view: NoInfer<SyncView<Renderable, Pose>>) => void;
  /** With this, the node of an inactive entity is hidden and kept, as suits a pool. */
  setHidden?: (node: Node, hidden: boolean) => void;
  /** Further components that `apply` reads, if the entity has them. */
  redraws?: readonly AnyComponent[];
  /** A renderable that has another value is applied to its node. By default it gets a new one. */
  keepsNode?: boolean;
  /** By default true: each node goes under that of its entity's parent, and transforms are local. */
  hierarchy?: boolean;
  /** By default true: motion is drawn smoothly between steps, and so one step late. */
  interpolate?: boolean;
  priority?: number;
}

export interface Sync<Node> {
  readonly registry: NodeRegistry<Node>;
  /** Runs now, as well as in each frame. */
  run(): void;
  /** Has the next run apply a node, or all of them, for a cause that no component shows. */
  redraw(entity?: Entity): void;
  /** Detaches every node, and ends the sync. Not for its own callbacks. */
  stop(): void;
}

function refuseLate(): never {
  throw new SeamError(
    'stale',
    "a sync's transform can be read only during the call that it was given to",
  );
}

export class RunningSync<Node, Renderable, Pose> implements Sync<Node> {
  readonly registry: NodeRegistry<Node>;
  private readonly hand = new Hand();
  private readonly poses: Views;
  private readonly views: ByEntity<SyncView<Renderable, Pose>>;
  private readonly blend: (blend: Pointer) => void;
  private readonly handle: number;
  private sync: Pointer;

  constructor(
    private readonly world: World,
    private readonly options: SyncOptions<Node, Renderable, Pose>,
  ) {
    const { core } = world;
    const { registry, transform = Transform } = options;
    const { type } = world.storeOf(transform);
    this.registry = registry instanceof NodeRegistry ? registry : new NodeRegistry(world, registry);
    this.poses = Views.of(world, type, refuseLate, this.hand);
    this.views = world.entities.createTable();
    this.blend = createBlender(core, type);
    this.handle = core.callbacks.add(this.receive.bind(this));
    this.sync = core.finish(core.c.syncCreate(world.at, this.describe(transform)));
  }

  private writeSelections(first: Pointer): void {
    const { redraws = [] } = this.options;
    const { heap } = this.world.core;
    if (redraws.length > abi.MAX_SELECTED) {
      throw new SeamError('limit', `a sync redraws for at most ${abi.MAX_SELECTED} components`);
    }
    redraws.forEach((component, index) => {
      const at = first + index * abi.selection.SIZE;
      heap.setU32(at + abi.selection.type, this.world.storeOf(component).type.at);
      heap.setBool(at + abi.selection.optional, true);
      heap.setBool(at + abi.selection.redraws, true);
    });
  }

  private describe(transform: AnyComponent): Pointer {
    const { world, options } = this;
    const { core } = world;
    const { heap, scratch } = core;
    const layout = abi.syncDesc;
    const desc = scratch.take(layout.SIZE);
    heap.setU32(desc + layout.name, scratch.text(options.name));
    heap.setU32(desc + layout.registry, this.registry.at);
    heap.setU32(desc + layout.renderable, world.storeOf(options.renderable).type.at);
    heap.setU32(desc + layout.transform, world.storeOf(transform).type.at);
    heap.setU32(desc + layout.user, this.handle);
    heap.setU32(desc + layout.priority, options.priority ?? 0);
    heap.setBool(desc + layout.keepsNode, options.keepsNode ?? false);
    heap.setBool(desc + layout.followsHierarchy, options.hierarchy ?? true);
    heap.setBool(desc + layout.interpolates, options.interpolate ?? true);
    heap.setBool(desc + layout.skipDisabled, true);
    this.writeSelections(desc + layout.select);
    core.writeCallback(desc + layout.create, abi.ON_CREATE);
    core.writeCallback(desc + layout.apply, abi.ON_APPLY);
    if (options.setHidden) {
      core.writeCallback(desc + layout.setHidden, abi.ON_SET_HIDDEN);
    }
    if (transform !== Transform) {
      core.writeCallback(desc + layout.blend, abi.ON_BLEND);
    }
    return desc;
  }

  /** Takes in hand the entity of a seam_sync_view. */
  private take(at: Pointer): SyncView<Renderable, Pose> {
    const { world, hand, views } = this;
    const entity = world.entities.require(at + abi.syncView.entity);
    const index = entity.slot + 1;
    hand.index = index;
    hand.at = world.core.memory.i32[(at + abi.syncView.transform) >> 2];
    return views[index] ?? put(views, index, this.createView(entity));
  }

  private createView(entity: Entity): SyncView<Renderable, Pose> {
    return {
      entity,
      renderable: this.world
        .storeOf(this.options.renderable)
        .views.get(entity) as DeepReadonly<Renderable>,
      transform: this.poses.get(entity) as DeepReadonly<Pose>,
    };
  }

  private receive(signal: number, first: Pointer, second: Pointer): number {
    const { options, registry } = this;
    try {
      if (signal === abi.ON_APPLY) {
        options.apply(registry.nodeAt(first) as Node, this.take(second));
      } else if (signal === abi.ON_BLEND) {
        this.blend(first);
      } else if (signal === abi.ON_SET_HIDDEN) {
        options.setHidden?.(registry.nodeAt(first) as Node, this.world.core.heap.bool(second));
      } else {
        return registry.keep(options.create(this.take(second)));
      }
      return 0;
    } finally {
      this.hand.index = 0;
    }
  }

  run(): void {
    const { core } = this.world;
    if (this.sync) {
      core.c.syncRun(this.sync);
    }
    core.finish();
  }

  redraw(entity?: Entity): void {
    const { core, entities } = this.world;
    if (entity) {
      core.c.syncRedraw(this.sync, entities.own(entity).slot, entity.generation);
    } else {
      core.c.syncRedrawAll(this.sync);
    }
  }

  stop(): void {
    const { core, entities } = this.world;
    if (this.sync === 0 || core.isStopped) {
      return;
    }
    if (this.hand.index !== 0) {
      throw new SeamError('argument', 'a sync cannot be stopped from its own callbacks');
    }
    core.c.syncDestroy(this.sync);
    this.sync = 0;
    if (this.registry !== this.options.registry) {
      this.registry.destroy();
    }
    core.callbacks.remove(this.handle);
    this.poses.dispose();
    entities.dropTable(this.views);
    core.finish();
  }
}

// Render sync, with the nodes and its four callbacks in the page.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap, Triple } from '../heap.js';
import { Table } from '../table.js';
import type { EntityName, Fields, SiteValues } from './values.js';

/** Local to the node's parent, and blended between steps. */
export interface MirrorPose {
  position: Triple;
  rotation: [number, number, number, number];
  scale: Triple;
}

export interface MirrorView {
  entity: EntityName | null;
  component: Fields;
  pose: MirrorPose;
}

export interface Mirror<Node> {
  /** Each active entity with this component and a Transform has a node. */
  component: string;
  create(view: MirrorView): Node;
  /** After `create`, and whenever the component or the pose is new. */
  apply(node: Node, view: MirrorView): void;
  /** With no parent, the node goes to the root. */
  attach(node: Node, parent: Node | undefined): void;
  /** Its children have been moved away. */
  detach(node: Node): void;
}

interface LiveMirror {
  mirror: Mirror<unknown>;
  type: Pointer;
  sync: Pointer;
  nodes: Table<unknown>;
}

export class Mirrors {
  private readonly live = new Table<LiveMirror>();

  constructor(
    private readonly heap: Heap,
    private readonly world: Pointer,
    private readonly values: SiteValues,
  ) {}

  add(mirror: Mirror<unknown>): () => void {
    const { exports } = this.heap;
    const type = this.heap.borrow((blocks) =>
      exports.seam_component_find(this.world, blocks.text(mirror.component)),
    );
    if (!type) {
      throw new Error(`there is no component "${mirror.component}"`);
    }
    const entry = { mirror, type, sync: 0, nodes: new Table() };
    const handle = this.live.add(entry);
    entry.sync = this.heap.borrow((blocks) =>
      exports.seam_page_mirror(this.world, blocks.text(`Mirror ${handle}`), type, handle),
    );
    if (!entry.sync) {
      this.live.take(handle);
      throw new Error(`"${mirror.component}" cannot be mirrored`);
    }
    return () => {
      this.stop(handle);
    };
  }

  private stop(handle: number): void {
    const entry = this.live.find(handle);
    if (entry) {
      this.heap.exports.seam_page_stop_mirror(entry.sync);
      this.live.take(handle);
    }
  }

  stopAll(): void {
    this.live.entries().forEach(([handle]) => {
      this.stop(handle);
    });
  }

  private viewAt(type: Pointer, at: Pointer): MirrorView {
    const { heap } = this;
    const pose = heap.u32(at + abi.syncView.transform);
    const [x, y, z, w] = heap.floats(pose + abi.transform.rotation, 4);
    return {
      entity: this.values.readEntity(at + abi.syncView.entity),
      component: this.values.read(type, heap.u32(at + abi.syncView.renderable)),
      pose: {
        position: heap.triple(pose + abi.transform.position),
        rotation: [x, y, z, w],
        scale: heap.triple(pose + abi.transform.scale),
      },
    };
  }

  create(handle: number, view: Pointer): bigint {
    const { mirror, type, nodes } = this.live.get(handle);
    return BigInt(nodes.add(mirror.create(this.viewAt(type, view))));
  }

  apply(handle: number, node: bigint, view: Pointer): void {
    const { mirror, type, nodes } = this.live.get(handle);
    mirror.apply(nodes.find(Number(node)), this.viewAt(type, view));
  }

  attach(handle: number, node: bigint, parent: bigint): void {
    const { mirror, nodes } = this.live.get(handle);
    mirror.attach(nodes.find(Number(node)), nodes.find(Number(parent)));
  }

  detach(handle: number, node: bigint): void {
    const { mirror, nodes } = this.live.get(handle);
    mirror.detach(nodes.take(Number(node)));
  }
}

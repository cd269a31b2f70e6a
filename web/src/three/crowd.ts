import { Group, Object3D } from 'three';

const NOBODY = Object.assign(new Object3D(), { visible: false, matrixAutoUpdate: false });

/** A group that is filled anew in each frame. Three's `clear` and `add` would make garbage. */
export class Crowd extends Group {
  private admitted = 0;

  constructor() {
    super();
    this.matrixAutoUpdate = false;
  }

  reset(): void {
    this.children.fill(NOBODY, 0, this.admitted);
    this.admitted = 0;
  }

  /** With no `parent` it counts as at the root, which is where this group is. */
  admit(object: Object3D): void {
    this.children[this.admitted++] = object;
  }
}

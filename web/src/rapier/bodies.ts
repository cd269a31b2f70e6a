import rapier from '@dimforge/rapier3d-compat';
import * as abi from '../generated/abi.js';
import type { BodyDescription, BodyState, Collider } from '../physics/engine.js';

export interface Body {
  id: number;
  rigid: rapier.RigidBody;
  collider: rapier.Collider;
  group: number;
  mask: number;
}

function shapeOf({
  kind,
  size,
  radius,
  height,
  positions,
  indices,
}: Collider): rapier.ColliderDesc {
  switch (kind) {
    case abi.COLLIDER_SPHERE:
      return rapier.ColliderDesc.ball(radius);
    case abi.COLLIDER_BOX:
      return rapier.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
    case abi.COLLIDER_CAPSULE:
      return rapier.ColliderDesc.capsule(Math.max(height / 2 - radius, 0), radius);
    default:
      return rapier.ColliderDesc.trimesh(positions, indices);
  }
}

function motionOf(motion: number): rapier.RigidBodyDesc {
  if (motion === abi.MOTION_DYNAMIC) {
    return rapier.RigidBodyDesc.dynamic();
  }
  return motion === abi.MOTION_STATIC
    ? rapier.RigidBodyDesc.fixed()
    : rapier.RigidBodyDesc.kinematicVelocityBased();
}

export function setState({ rigid }: Body, state: BodyState): void {
  rigid.setTranslation(state.position, true);
  rigid.setRotation(state.rotation, true);
  rigid.setLinvel(state.velocity, true);
  rigid.setAngvel(state.angularVelocity, true);
  if (state.isAsleep) {
    rigid.sleep();
  }
}

export function createBody(world: rapier.World, id: number, description: BodyDescription): Body {
  const tips = !description.locksRotation;
  const rigid = world.createRigidBody(
    motionOf(description.motion)
      .setLinearDamping(description.linearDamping)
      .setAngularDamping(description.angularDamping)
      .setCanSleep(description.canSleep)
      .enabledRotations(tips, true, tips),
  );
  const shape = shapeOf(description.collider)
    .setMass(description.mass)
    .setFriction(description.friction)
    .setRestitution(description.restitution)
    .setSensor(description.isTrigger)
    .setActiveCollisionTypes(
      rapier.ActiveCollisionTypes.ALL & ~rapier.ActiveCollisionTypes.FIXED_FIXED,
    );
  // Rapier's own groups have 16 bits and Seam's 32, so a hook decides wherever one may be needed.
  if (~description.mask !== 0 || description.group === 0) {
    shape.setActiveHooks(
      rapier.ActiveHooks.FILTER_CONTACT_PAIRS | rapier.ActiveHooks.FILTER_INTERSECTION_PAIRS,
    );
  }
  const body = {
    id,
    rigid,
    collider: world.createCollider(shape, rigid),
    group: description.group,
    mask: description.mask,
  };
  setState(body, description.state);
  rigid.recomputeMassPropertiesFromColliders();
  return body;
}

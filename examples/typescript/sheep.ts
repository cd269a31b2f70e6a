// Sheep amble about their pasture, run from the dog, and stay in the pen once they are in it.
import { defineComponent, defineEvent, defineSystem, field, Transform } from 'seam-web';
import type { Entity, FieldsOf, Vec3 } from 'seam-web';

export const Pasture = defineComponent('Pasture', { radius: 10 });

export const Sheep = defineComponent('Sheep', {
  pasture: field.entity(),
  velocity: field.vec3(),
  heading: field.number(0, { help: 'Where it ambles, in radians' }),
  wariness: field.number(5, { help: 'How near the dog may come', minimum: 0, maximum: 20 }),
});

export const Penned = defineEvent('sheep.penned', { points: 1 });

type SheepFields = FieldsOf<typeof Sheep>;

const ELBOW_ROOM = 1.1;
const DRAG = 2.5;

export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);

/** Changes its speed by `amount`, away from a point. A negative amount draws it nearer. */
export function push({ velocity }: SheepFields, at: Vec3, from: Vec3, amount: number): void {
  const share = amount / (distance(at, from) || 1);
  velocity.x += (at.x - from.x) * share;
  velocity.z += (at.z - from.z) * share;
}

function keepInside(sheep: SheepFields, at: Vec3, pasture: Entity, dt: number): void {
  const middle = pasture.get(Transform).position;
  const excess = distance(at, middle) + ELBOW_ROOM - pasture.get(Pasture).radius;
  push(sheep, at, middle, -20 * Math.max(excess, 0) * dt);
}

const Amble = defineSystem({
  name: 'Amble',
  query: { write: [Sheep], read: [Transform] },
  each(entity, sheep, { position }, dt) {
    sheep.heading += entity.game.random(-6, 6) * dt;
    sheep.velocity.x += Math.sin(sheep.heading) * dt;
    sheep.velocity.z += Math.cos(sheep.heading) * dt;
    if (sheep.pasture) {
      keepInside(sheep, position, sheep.pasture, dt);
    }
  },
});

const Jostle = defineSystem({
  name: 'Jostle',
  query: { write: [Sheep], read: [Transform] },
  update(dt, { query }) {
    query.each((_, sheep, { position }) => {
      query.each((_, __, other) => {
        const overlap = ELBOW_ROOM - distance(position, other.position);
        if (overlap > 0) {
          push(sheep, position, other.position, 30 * overlap * dt);
        }
      });
    });
  },
});

const Flee = defineSystem({
  name: 'Flee',
  query: { write: [Sheep], read: [Transform], excludedTags: ['penned'] },
  each(entity, sheep, { position }, dt) {
    const dog = entity.game.find('Dog').get(Transform).position;
    const pen = entity.game.find('Pen');
    push(sheep, position, dog, 5 * Math.max(sheep.wariness - distance(position, dog), 0) * dt);
    if (distance(position, pen.get(Transform).position) < pen.get(Pasture).radius) {
      sheep.pasture = pen;
      entity.addTag('penned').emit(Penned);
    }
  },
});

const Trot = defineSystem({
  name: 'Trot',
  query: { write: [Sheep, Transform] },
  each(_, { velocity }, { position, rotation }, dt) {
    velocity.x -= DRAG * velocity.x * dt;
    velocity.z -= DRAG * velocity.z * dt;
    position.x += velocity.x * dt;
    position.z += velocity.z * dt;
    const facing = Math.atan2(velocity.x, velocity.z);
    rotation.y = Math.sin(facing / 2);
    rotation.w = Math.cos(facing / 2);
  },
});

export const sheep = { component: Sheep, systems: [Amble, Jostle, Flee, Trot] };

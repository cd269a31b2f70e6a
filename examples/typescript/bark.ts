// Space barks. A bark startles the sheep nearby, and shows as a ring that comes from a pool.
import { defineComponent, defineSystem, MeshPrimitive, Transform } from 'seam-web';
import type { Game, Vec3 } from 'seam-web';
import { distance, push, Sheep } from './sheep.js';

const REACH = 8;
const SECONDS = 0.4;

const Ripple = defineComponent('Ripple', { age: 0 });

const Spread = defineSystem({
  name: 'Spread',
  query: { write: [Ripple, Transform] },
  each(entity, ripple, { scale }, dt) {
    ripple.age += dt;
    scale.x = scale.z = 1 + ((REACH - 1) * ripple.age) / SECONDS;
    if (ripple.age > SECONDS) {
      entity.destroy();
    }
  },
});

export const ripples = { component: Ripple, systems: [Spread] };

/** The pool is made at the first bark. */
function showRing(game: Game, { x, z }: Vec3): void {
  const material = { emissiveColor: '#ffffff', alpha: 0.5 } as const;
  const shape = MeshPrimitive({
    primitive: 'torus',
    diameter: 2,
    thickness: 0.05,
    tessellation: 48,
    material,
  });
  const rings = game.pool({ name: 'Ring', size: 4, components: [Ripple, Transform, shape] });
  rings.acquire().set(Transform, { position: [x, 0.3, z] });
}

export const Barking = defineSystem({
  name: 'Barking',
  query: { write: [Sheep], read: [Transform], excludedTags: ['penned'] },
  update(_, { game, query }) {
    if (game.input.wasPressed('Space')) {
      const dog = game.find('Dog').get(Transform).position;
      showRing(game, dog);
      query.each((_, sheep, { position }) => {
        push(sheep, position, dog, 1.5 * Math.max(REACH - distance(position, dog), 0));
      });
    }
  },
});

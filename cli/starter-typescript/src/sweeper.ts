// Sweeper: circles the middle of the level. A player that it touches loses.
import { defineComponent, defineSystem, field, Transform } from 'seam-web';

const REACH = 1;

// This is all that loading, saving, the inspector and the compiler need.
export const Sweeper = defineComponent('Sweeper', {
  radius: 4,
  speed: field.number(1.5, { help: 'Radians a second' }),
  angle: 0,
});

const Sweep = defineSystem({
  name: 'Sweep',
  query: { write: [Sweeper, Transform] },
  each(entity, sweeper, { position }, dt) {
    sweeper.angle += sweeper.speed * dt;
    position.x = sweeper.radius * Math.sin(sweeper.angle);
    position.z = sweeper.radius * Math.cos(sweeper.angle);

    const player = entity.game.find('Player').get(Transform).position;
    if (Math.hypot(player.x - position.x, player.z - position.z) < REACH) {
      entity.emit('round.lose');
    }
  },
});

export const sweepers = { component: Sweeper, systems: [Sweep] };

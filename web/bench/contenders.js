// What bench/loops.js times in a page. Each contender prepares its world, and gives a function
// that does the work once and a function that gives a total to check the work by.
import * as bitecs from 'bitecs';
import { World } from 'miniplex';
import { createGame, defineComponent, defineEvent, Transform } from 'seam-web';
import { mock } from 'seam-web/mock';

const DT = Math.fround(1 / 60);
const Position = defineComponent('Position', { x: 0, y: 0, z: 0 });
const Velocity = defineComponent('Velocity', { x: 0, y: 0, z: 0 });
const SPEED = { x: 1.5, y: 0.5, z: 0.25 };
const START = { x: 0.5, y: 0.5, z: 0.5 };

/** In a scattered world twice as many are made, and a random half of them is destroyed. */
function populate({ count, isScattered }, spawn, destroy) {
  const entities = Array.from({ length: isScattered ? 2 * count : count }, spawn);
  let state = 1;
  for (let left = entities.length; left > count; left--) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const index = Math.floor((state / 2 ** 32) * left);
    destroy(entities[index]);
    entities[index] = entities[left - 1];
  }
  return entities.slice(0, count);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A real game has many kinds of component and many systems, which share the package's code. */
async function createBusyGame() {
  const game = await createGame({ renderer: mock() });
  for (let kind = 0; kind < 6; kind++) {
    const [Own, Event] = [defineComponent, defineEvent].map((define) =>
      define(`Kind${kind}`, { [`field${kind}`]: 0, x: 0 }),
    );
    const entities = Array.from({ length: 500 }, () =>
      game.spawn({ components: [Own, Transform] }),
    );
    const each = new Function(
      'entity',
      'own',
      'pose',
      `own.field${kind} += own.x + pose.position.y`,
    );
    const system = game.system({
      name: `Kind${kind}`,
      query: { write: [Own], read: [Transform] },
      each,
    });
    game.on(Event, new Function('payload', `return payload.field${kind}`));
    entities.forEach((entity) => entity.emit(Event, { [`field${kind}`]: 1, x: 2 }));
    game.step(20);
    system.remove();
    entities.forEach((entity) => entity.destroy());
  }
  return game;
}

/** A system's turn is this same loop. */
async function seam(shape, place, { each, eachRun }) {
  const game = await createBusyGame();
  const start = place === Transform ? Transform({ position: START }) : Position(START);
  const spawn = () => game.spawn({ components: [start, Velocity(SPEED)] });
  const entities = populate(shape, spawn, (entity) => entity.destroy());
  const query = game.query({ write: [place], read: [Velocity] });
  const placeOf = (entity) =>
    place === Transform ? entity.get(place).position : entity.get(place);
  return [
    () => (each ? query.each(each) : query.eachRun(eachRun)),
    () => sum(entities.map((entity) => placeOf(entity).x - START.x)),
  ];
}

function moveColumns({ count, rows }, position, velocity) {
  const { array: places, stride: positionStride } = position.x;
  const { array: speeds, stride: velocityStride } = velocity.x;
  for (let index = 0; index < count; index++) {
    const p = rows[index] * positionStride;
    const v = rows[index] * velocityStride;
    places[p] += speeds[v] * DT;
    places[p + 1] += speeds[v + 1] * DT;
    places[p + 2] += speeds[v + 2] * DT;
  }
}

function miniplex(shape, move) {
  const world = new World();
  const spawn = () =>
    world.add({
      position: { x: START.x, y: START.y, z: START.z },
      velocity: { x: SPEED.x, y: SPEED.y, z: SPEED.z },
    });
  const entities = populate(shape, spawn, (entity) => world.remove(entity));
  const query = world.with('position', 'velocity').connect();
  return [() => move(query), () => sum(entities.map(({ position }) => position.x - START.x))];
}

/** Each gives the total of 1.5 * DT for every call, as the loops do. */
function emitter({ count }, prepare) {
  const heard = { total: 0 };
  const emit = prepare((damage) => (heard.total += damage));
  const work = () => {
    for (let index = 0; index < count; index++) {
      emit(3);
    }
  };
  return [work, () => (heard.total / 2) * DT];
}

export const contenders = {
  bitECS(shape) {
    const world = bitecs.createWorld();
    const column = (value) => new Float64Array(2 * shape.count + 1).fill(value);
    // With the keys of START, these would share its hidden class, and make its numbers boxed.
    const [position, velocity] = [START, SPEED].map(({ x, y, z }) => ({
      xs: column(x),
      ys: column(y),
      zs: column(z),
    }));
    const spawn = () => {
      const entity = bitecs.addEntity(world);
      bitecs.addComponents(world, entity, position, velocity);
      return entity;
    };
    const entities = populate(shape, spawn, (entity) => bitecs.removeEntity(world, entity));
    const move = () => {
      const ids = bitecs.query(world, [position, velocity]);
      const [{ xs: x, ys: y, zs: z }, { xs: vx, ys: vy, zs: vz }] = [position, velocity];
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        x[id] += vx[id] * DT;
        y[id] += vy[id] * DT;
        z[id] += vz[id] * DT;
      }
    };
    return [move, () => sum(entities.map((id) => position.xs[id] - START.x))];
  },

  eachRun: (shape) => seam(shape, Position, { eachRun: moveColumns }),

  'eachRun on Transform': (shape) =>
    seam(shape, Transform, {
      eachRun: (run, pose, velocity) => moveColumns(run, pose.position, velocity),
    }),

  'miniplex by index': (shape) =>
    miniplex(shape, ({ entities }) => {
      for (let index = 0; index < entities.length; index++) {
        const { position, velocity } = entities[index];
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      }
    }),

  'miniplex by for-of': (shape) =>
    miniplex(shape, (query) => {
      for (const { position, velocity } of query) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      }
    }),

  each: (shape) =>
    seam(shape, Position, {
      each(_, position, velocity) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      },
    }),

  'each on Transform': (shape) =>
    seam(shape, Transform, {
      each(_, { position }, velocity) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      },
    }),

  CustomEvent: (shape) =>
    emitter(shape, (hear) => {
      const target = new EventTarget();
      target.addEventListener('hit', ({ detail }) => hear(detail.damage));
      return (damage) =>
        target.dispatchEvent(new CustomEvent('hit', { detail: { damage, critical: false } }));
    }),

  async emit(shape) {
    const game = await createBusyGame();
    const Hit = defineEvent('hit', { damage: 0, critical: false });
    return emitter(shape, (hear) => {
      game.on(Hit, ({ damage }) => hear(damage));
      return (damage) => game.emit(Hit, { damage, critical: false });
    });
  },
};

/** Gives a function that times about `items` of work, in nanoseconds an item. */
export async function prepare(name, shape) {
  const [work, total] = await contenders[name](shape);
  let calls = 0;
  return (items) => {
    const repeats = Math.ceil(items / shape.count);
    const began = performance.now();
    for (let repeat = 0; repeat < repeats; repeat++) {
      work();
    }
    const nanoseconds = (1e6 * (performance.now() - began)) / (repeats * shape.count);
    calls += repeats;
    if (Math.abs(total() / (calls * shape.count * SPEED.x * DT) - 1) > 1e-2) {
      throw new Error(`${name} did not do the work`);
    }
    return nanoseconds;
  };
}

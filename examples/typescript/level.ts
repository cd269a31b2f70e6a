// The level is data, in the format of a scene file. Being TypeScript, it can be built with loops.
import type { ComponentsData, EntityData, SceneData } from 'seam-web';

const SHEEP_COUNT = 30;
const MEADOW = { x: 0, z: 0, radius: 13 };
const PEN = { x: 0, z: -7.5, radius: 4 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

type Entities = Record<string, EntityData>;
type Circle = typeof PEN;

const shape = (color: string, fields: ComponentsData['MeshPrimitive']): ComponentsData => ({
  MeshPrimitive: {
    segments: 12,
    ...fields,
    material: { diffuseColor: color, specularColor: '#000000' },
  },
  Shadow: {},
});

const part = (parent: string, ...look: Parameters<typeof shape>): EntityData => ({
  parent,
  components: shape(...look),
});

const many = (count: number, make: (index: number) => Entities): Entities =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => Object.entries(make(index))).flat(),
  );

const around = ({ x, z, radius }: Circle, angle: number, y: number): number[] => [
  x + radius * Math.sin(angle),
  y,
  z + radius * Math.cos(angle),
];

function sheep(index: number): Entities {
  const name = `Sheep${index}`;
  const heading = index * GOLDEN_ANGLE;
  const position = around({ x: 0, z: 3.5, radius: Math.sqrt(index + 0.5) }, heading, 0.5);
  const wool = shape(index === 7 ? '#4a4550' : '#fbf6ea', {
    primitive: 'capsule',
    radius: 0.42,
    height: 1.15,
    rotation: [Math.PI / 2, 0, 0],
  });
  return {
    [name]: {
      components: {
        ...wool,
        Transform: { position },
        Sheep: { pasture: 'Meadow', heading },
        Burst: { on: 'sheep.penned' },
      },
    },
    [`${name}Head`]: part(name, '#332e36', {
      primitive: 'sphere',
      diameter: 0.46,
      position: [0, 0.2, 0.62],
    }),
  };
}

function pasture(name: string, circle: Circle, color: string, y: number, posts: number): Entities {
  const { x, z, radius } = circle;
  const ground = shape(color, {
    primitive: 'cylinder',
    diameter: 2 * radius,
    height: 0.1,
    tessellation: 64,
  });
  return {
    [name]: { components: { ...ground, Transform: { position: [x, y, z] }, Pasture: { radius } } },
    ...many(posts, (index) => {
      const position = around(circle, (2 * Math.PI * (index + 0.5)) / posts, 0.4);
      const post = shape('#8a5f3c', { width: 0.2, height: 0.8, depth: 0.2, position });
      return { [`${name}Post${index}`]: { components: post } };
    }),
  };
}

function tree(index: number): Entities {
  const height = 3.5 + (index % 3);
  const position = around(
    { ...MEADOW, radius: 18 + (index % 4) * 1.6 },
    0.9 + index * 0.16,
    height / 2,
  );
  const cone = { primitive: 'cylinder', diameterTop: 0, diameterBottom: 3, tessellation: 7 };
  return { [`Tree${index}`]: { components: shape('#2f7d55', { ...cone, height, position }) } };
}

const dog: Entities = {
  Dog: {
    components: {
      ...shape('#c8642a', { width: 0.55, height: 0.55, depth: 1.2 }),
      Transform: { position: [-11, 0.4, 9] },
      KeyboardMover: { speed: 9, faceMotion: true },
    },
  },
  DogHead: part('Dog', '#c8642a', { width: 0.5, height: 0.5, depth: 0.5, position: [0, 0.4, 0.6] }),
  DogNose: part('Dog', '#ffffff', {
    width: 0.3,
    height: 0.25,
    depth: 0.3,
    position: [0, 0.3, 0.98],
  }),
  DogTail: part('Dog', '#ffffff', {
    width: 0.15,
    height: 0.5,
    depth: 0.15,
    position: [0, 0.4, -0.62],
  }),
};

export const level: SceneData = {
  name: 'Herd',
  gameId: 'seam.examples.herd',
  clearColor: '#5f9e4a',
  controls: [
    { key: 'WASD', label: 'run' },
    { key: 'Space', label: 'bark' },
    { key: 'R', label: 'restart' },
    { key: 'F1', label: 'inspect' },
  ],
  entities: {
    Rules: {
      components: {
        Round: {
          goalText: `Drive all ${SHEEP_COUNT} sheep into the pen`,
          winScore: SHEEP_COUNT,
          timeLimit: 90,
        },
        Score: { scores: { Dog: 0 } },
        Scoreboard: { title: 'PENNED' },
      },
    },
    Camera: { components: { ArcCamera: { lookAt: [0, 0, 1], distance: 33, beta: 0.85 } } },
    Sun: {
      components: {
        DirectionalLight: {
          direction: [0.6, -0.8, -0.3],
          intensity: 0.6,
          diffuse: '#fff0d0',
          shadowExtent: 28,
          shadowMapSize: 2048,
        },
        HemisphericLight: { intensity: 0.55 },
      },
    },
    Land: {
      components: shape('#5f9e4a', {
        primitive: 'ground',
        width: 300,
        depth: 300,
        position: [0, -0.1, 0],
      }),
    },
    ...pasture('Meadow', MEADOW, '#7fbf58', -0.08, 56),
    ...pasture('Pen', PEN, '#e6c878', -0.04, 14),
    ...dog,
    ...many(SHEEP_COUNT, sheep),
    ...many(29, tree),
  },
};

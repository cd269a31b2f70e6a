// The renderer that draws nothing, for tests.
import type { Engine } from '../game/engines.js';

export function mock(): Engine<'renderer'> {
  return { role: 'renderer', loaders: {}, adapter: ({ c }) => c.mockAdapter() };
}

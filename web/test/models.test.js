// Compressed models in a site, which fetches a decoder only for a file that needs it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ended, exportEntities, repository, useBrowser } from './browser.js';
import { pixelAt } from './images.js';

const visit = await useBrowser();

for (const kind of ['draco', 'meshopt']) {
  test(`a model in ${kind} is drawn, with only its own decoder`, async (context) => {
    const entities = {
      Pyramid: { Mesh: { src: 'pyramid.gltf', position: [0, -1, 0] } },
      Eye: { ArcCamera: { distance: 5 } },
    };
    const site = exportEntities(kind, entities, {
      'pyramid.gltf': readFileSync(`${repository}tests/models/pyramid-${kind}.gltf`),
    });
    const viewport = { width: 100, height: 100 };
    const { page, complaints } = await visit(context, `${site}?frames=2`, { viewport });
    await ended(page);
    assert.deepEqual(complaints, []);
    assert.deepEqual(pixelAt(await page.screenshot(), 50, 50), [255, 124, 0]);
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    const decoders = fetched.flatMap((name) => /scripts\/(draco|meshopt)/.exec(name)?.[1] ?? []);
    assert.deepEqual([...new Set(decoders)], [kind]);
  });
}

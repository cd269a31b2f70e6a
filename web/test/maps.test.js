// Tile maps in a page, which has its own XML and Zstandard, and draws with PixiJS.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ended, exportEntities, useBrowser } from './browser.js';
import { decode, meanDifference, pixelAt } from './images.js';

const visit = await useBrowser();
const samples = process.env.SEAM_SAMPLES && `${process.env.SEAM_SAMPLES}/maps/tiled`;

async function draw(context, name, files, viewport, zoom = 1) {
  const position = [viewport.width / 2 / zoom, -viewport.height / 2 / zoom, 0];
  const entities = {
    Map: { TileMap: { src: Object.keys(files)[0] } },
    Eye: { Transform: { position }, Camera2D: { zoom } },
  };
  const site = exportEntities(name, entities, files);
  const { page, complaints } = await visit(context, `${site}?frames=2`, { viewport });
  await ended(page);
  assert.deepEqual(complaints, []);
  return page.screenshot();
}

test('XML with a Zstandard layer is drawn', async (context) => {
  const files = {
    // The cells are 1, 2, 0 and 3.
    'map.tmx': `<?xml version="1.0" encoding="UTF-8"?>
      <map width="2" height="2" tilewidth="1" tileheight="1"><tileset firstgid="1" source="set.tsx"/>
      <layer width="2" height="2"><data encoding="base64" compression="zstd">
        KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAAFiC3bk=
      </data></layer></map>`,
    'set.tsx': '<tileset tilewidth="1" tileheight="1"><image source="r&amp;b.png"/></tileset>',
    'r&b.png': execFileSync('pnmtopng', { input: 'P3 3 1 255 255 0 0 0 255 0 0 0 255\n' }),
  };
  const shown = await draw(context, 'zstd', files, { width: 200, height: 200 }, 100);
  assert.deepEqual(
    [
      pixelAt(shown, 99, 99),
      pixelAt(shown, 100, 99),
      pixelAt(shown, 99, 100),
      pixelAt(shown, 100, 100),
    ].flat(),
    [255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255],
  );
});

for (const names of [
  ['desert.tmx', 'desert.tsx', 'tmw_desert_spacing.png'],
  ['isometric_grass_and_water.tmx', 'isometric_grass_and_water.png'],
  ['perspective_walls.tmx', 'perspective_walls.tsx', 'perspective_walls.png'],
]) {
  test(`${names[0]} looks as Tiled draws it`, { skip: !samples }, async (context) => {
    const original = `${samples}/${names[0].replace('.tmx', '.expected.png')}`;
    const onBlack = execFileSync('pngtopnm', ['-mix', '-background=black', original], {
      maxBuffer: 1 << 28,
    });
    const expected = execFileSync('pnmtopng', ['-force', '-compression=1'], {
      input: onBlack,
      maxBuffer: 1 << 28,
    });
    const { width, height } = decode(expected);
    const files = Object.fromEntries(
      names.map((name) => [name, readFileSync(`${samples}/${name}`)]),
    );
    const difference = meanDifference(
      await draw(context, names[0], files, { width, height }),
      expected,
    );
    context.diagnostic(`it differs by ${difference.toFixed(3)} of 255`);
    assert.ok(difference < 1);
  });
}

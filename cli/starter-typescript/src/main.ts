import { createGame } from 'seam-web';
import { three } from 'seam-web/three';
import { sweepers } from './sweeper';

await createGame({
  renderer: three(),
  container: document.body,
  components: [sweepers],
  scene: 'scene.json',
});
document.body.focus();

// What the manual's fragments of C take as given.
#include <seam/adapters/mock.h>
#include <seam/adapters/sdl.h>
#include <seam/adapters/soft.h>
#include <seam/seam.h>

#include <assert.h>

extern seam_world *world;
extern seam_bus *bus;
extern seam_renderer *renderer;
extern seam_canvas *canvas;

extern const seam_type ship_type, spin_type;
extern const seam_system_desc spin_system;
extern seam_mesh player, hat;

bool setup(seam_game *game, void *user);
void attach(void *user, seam_node node, seam_node parent);
void detach(void *user, seam_node node);
seam_node create(void *user, const seam_sync_view *view);
void apply(void *user, seam_node node, const seam_sync_view *view);

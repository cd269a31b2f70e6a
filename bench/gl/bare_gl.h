// The cubes of render_scene.h, drawn by hand with instanced OpenGL and nothing of Seam's renderer.
#ifndef BENCH_BARE_GL_H
#define BENCH_BARE_GL_H

#include "../render_picture.h"
#include "../render_scene.h"

typedef struct bench_bare_gl bench_bare_gl;

/// `frame` is one that Seam made of the same cubes; its camera, lights and colours are copied.
bench_bare_gl *bench_bare_gl_create(const bench_scene *cubes, const seam_frame *frame,
                                    const bench_picture *picture);
void bench_bare_gl_destroy(bench_bare_gl *gl);

/// Moves every cube, and draws the frame to its last pixel.
void bench_bare_gl_play(bench_bare_gl *gl);
void bench_bare_gl_read(const bench_bare_gl *gl, const bench_picture *picture);

#endif

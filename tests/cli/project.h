// A small project to try commands on. Texts are written with ' for ".
#ifndef TESTS_CLI_PROJECT_H
#define TESTS_CLI_PROJECT_H

#include "program.h"

/// For cmocka: goes into a new folder, which holds private/notes.txt and the folder game/. That has
/// coin.wav, and sail.gltf with its sail.bin and sail.png.
int project_set_up(void **state);
#define PROJECT_TEST(name) cmocka_unit_test_setup(name, project_set_up)

/// Runs a shell command, which must succeed, and gives its output.
const char *shell(const char *command);

void write_json(const char *path, const char *text);

/// A scene of one entity.
void write_scene(const char *path, const char *components);

/// A triangle, whose buffer has 36 bytes.
void write_model(const char *path, const char *buffer_uri, const char *image_uri);

/// A digest of the names and contents of all in the folder. Valid for the next 3 runs.
const char *digest(void);

/// Fails unless the program exited with 1, and said this.
#define assert_refused(result, part) project_check_refused(result, part, __FILE__, __LINE__)
void project_check_refused(program_result result, const char *part, const char *file, int line);

#endif

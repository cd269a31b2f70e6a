#include "server.h"

#include <seam/adapters/curl.h>
#include <seam/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OK "200 OK\r\n\r\n"
#define REDIRECT(place) "302 Found\r\nConnection: close\r\nLocation: " place "\r\n\r\n"

static char to_disk[1024];
static char to_ftp[128];

static const server_route routes[] = {
    {"/hello", OK "hello"},
    {"/empty", OK},
    {"/start", REDIRECT("/next")},
    {"/next", REDIRECT("levels/one.json")},
    {"/levels/one.json",
     OK "{\"entities\": {\"A\": {\"components\": {\"Skin\": {\"src\": \"a b.png\"}}}}}"},
    {"/circle", REDIRECT("/circle")},
    {"/nowhere", "302 Found\r\n\r\nMoved"},
    {"/to-disk", to_disk},
    {"/to-ftp", to_ftp},
    {"/broken", "500 Internal Server Error\r\n\r\n{}"},
    {"/short", "200 OK\r\nContent-Length: 100\r\n\r\nonly this"},
    {"/huge", "200 OK\r\nContent-Length: 268435457\r\n\r\n", SERVER_STALLS},
    {"/endless", OK, SERVER_FLOODS},
    {"/stalled", OK "start", SERVER_STALLS},
    {"/slow", OK, SERVER_TRICKLES},
    {0},
};

static test_server server;

static int start_server(void **state)
{
    // Nothing here may leave the machine, whatever proxy the environment names.
    setenv("no_proxy", "*", 1);
    server_bind(&server);
    snprintf(to_disk, sizeof to_disk, REDIRECT("file://%s"), test_write_file("local.json", "{}"));
    snprintf(to_ftp, sizeof to_ftp, REDIRECT("ftp://127.0.0.1:%u/hello"), server.port);
    server_start(&server, routes);
    return 0;
}

static int stop_server(void **state)
{
    server_stop(&server);
    return 0;
}

static void check_refusal(const char *url, const seam_curl_desc *desc, seam_error_code code,
                          const char *cause)
{
    test_probe probe = {0};
    const seam_context context = test_context(&probe);
    const seam_files files = {.remote = seam_curl_source(desc)};
    seam_file file;
    seam_error error;
    assert_false(seam_files_read(&files, url, &context.allocator, &file, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.code, code);
    assert_string_equal(error.file, url);
    assert_int_equal(probe.live_bytes, 0);
}

static void check_content(const char *path, const seam_curl_desc *desc, const char *content)
{
    const seam_files files = {.remote = seam_curl_source(desc)};
    seam_file file;
    assert_true(seam_files_read(&files, server_url(&server, path), NULL, &file, NULL));
    assert_string_equal(file.bytes.data, content);
    assert_int_equal(file.bytes.size, strlen(content));
    assert_null(file.moved_to);
    seam_file_release(&file, NULL);
}

static void a_file_arrives_whole(void **state)
{
    check_content("/hello", NULL, "hello");
    check_content("/empty", NULL, "");
}

static void a_scenes_paths_resolve_from_where_redirects_end(void **state)
{
    static const seam_field fields[] = {{"src", SEAM_KIND_ASSET}};
    static const seam_type skin_type = {SEAM_TYPE(const char *, "Skin", fields)};
    seam_world *world = seam_world_create(NULL, NULL);
    const seam_loader_desc desc = {.files.remote = seam_curl_source(NULL)};
    seam_loader *loader = seam_loader_create(world, &desc, NULL);
    assert_true(seam_loader_register(loader, &(seam_registration){&skin_type}));
    const seam_scene *scene = seam_loader_load(loader, server_url(&server, "/start"));
    assert_non_null(scene);
    assert_non_null(seam_loader_instantiate(loader, seam_scene_name(scene), NULL));
    const char *const *source = seam_entity_get(world, seam_entity_find(world, "A"), &skin_type);
    assert_string_equal(*source, server_url(&server, "/levels/a%20b.png"));
    seam_loader_destroy(loader);
    seam_world_destroy(world);
}

static void an_answer_that_is_not_the_file_is_named(void **state)
{
    check_refusal(server_url(&server, "/absent"), NULL, SEAM_ERROR_NOT_FOUND, "status 404");
    check_refusal(server_url(&server, "/broken"), NULL, SEAM_ERROR_IO, "status 500");
    check_refusal(server_url(&server, "/nowhere"), NULL, SEAM_ERROR_IO, "status 302");
    check_refusal(server_url(&server, "/short"), NULL, SEAM_ERROR_IO, "91 bytes");

    test_server deaf = {0};
    server_bind(&deaf);
    check_refusal(server_url(&deaf, "/hello"), NULL, SEAM_ERROR_IO, "connect");
    server_stop(&deaf);
}

static void redirects_are_bounded(void **state)
{
    server.connections = 0;
    check_refusal(server_url(&server, "/circle"), NULL, SEAM_ERROR_LIMIT, "limit of 10");
    assert_int_equal(server.connections, 11);
    check_refusal(server_url(&server, "/start"), &(seam_curl_desc){.max_redirects = 1},
                  SEAM_ERROR_LIMIT, "limit of 1");
}

static void no_other_protocol_is_spoken(void **state)
{
    server.connections = 0;
    check_refusal(server_url(&server, "/to-disk"), NULL, SEAM_ERROR_IO, "only http and https");
    check_refusal(server_url(&server, "/to-ftp"), NULL, SEAM_ERROR_IO, "only http and https");
    assert_int_equal(server.connections, 2);

    char url[1024];
    snprintf(url, sizeof url, "file://%s", test_scratch_path("local.json"));
    const seam_file_source source = seam_curl_source(NULL);
    seam_file file = {0};
    seam_error error;
    assert_false(source.read(source.user, url, NULL, &file, &error));
    assert_contains(error.message, "only http and https");
}

static void size_is_limited_whether_or_not_it_is_declared(void **state)
{
    check_refusal(server_url(&server, "/huge"), NULL, SEAM_ERROR_LIMIT, "limit of 256 MiB");
    check_refusal(server_url(&server, "/endless"), &(seam_curl_desc){.max_size = 1 << 20},
                  SEAM_ERROR_LIMIT, "limit of 1 MiB");
    check_refusal(server_url(&server, "/hello"), &(seam_curl_desc){.max_size = 4}, SEAM_ERROR_LIMIT,
                  "limit of 4 bytes");
    check_content("/hello", &(seam_curl_desc){.max_size = 5}, "hello");
}

static void a_silent_or_slow_server_times_out(void **state)
{
    check_refusal(server_url(&server, "/stalled"), &(seam_curl_desc){.stall_seconds = 0.05},
                  SEAM_ERROR_IO, "sent nothing for 50 ms");
    check_refusal(server_url(&server, "/slow"), &(seam_curl_desc){.total_seconds = 0.1},
                  SEAM_ERROR_IO, "timed out");
}

static void each_allocation_may_fail(void **state)
{
    const seam_files files = {.remote = seam_curl_source(NULL)};
    bool fetched = false;
    for (size_t failing = 1; !fetched; failing++) {
        test_probe probe = {.fail_at = failing};
        const seam_context context = test_context(&probe);
        seam_file file;
        seam_error error = {0};
        fetched = seam_files_read(&files, server_url(&server, "/start"), &context.allocator, &file,
                                  &error);
        assert_int_equal(error.code, test_probe_failed(&probe) ? SEAM_ERROR_MEMORY : SEAM_OK);
        seam_file_release(&file, &context.allocator);
        assert_int_equal(probe.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_arrives_whole),
        cmocka_unit_test(a_scenes_paths_resolve_from_where_redirects_end),
        cmocka_unit_test(an_answer_that_is_not_the_file_is_named),
        cmocka_unit_test(redirects_are_bounded),
        cmocka_unit_test(no_other_protocol_is_spoken),
        cmocka_unit_test(size_is_limited_whether_or_not_it_is_declared),
        cmocka_unit_test(a_silent_or_slow_server_times_out),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}

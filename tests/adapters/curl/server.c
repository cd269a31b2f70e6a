#include "server.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool send_bytes(int client, const char *data, size_t size)
{
    return send(client, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static const server_route *find_route(const test_server *server, const char *request)
{
    static const server_route missing = {NULL, "404 Not Found\r\n\r\nNot here"};
    char path[256] = "";
    const bool is_get = sscanf(request, "GET %255s", path) == 1;
    for (const server_route *route = server->routes; is_get && route->path != NULL; route++) {
        if (strcmp(route->path, path) == 0) {
            return route;
        }
    }
    return &missing;
}

static void answer(const test_server *server, int client)
{
    static const char filler[4096];
    char request[4096] = "";
    if (recv(client, request, sizeof request - 1, 0) <= 0) {
        return;
    }
    const server_route *route = find_route(server, request);
    bool is_open = send_bytes(client, "HTTP/1.1 ", strlen("HTTP/1.1 ")) &&
                   send_bytes(client, route->answer, strlen(route->answer));
    while (is_open && route->manner != SERVER_CLOSES) {
        if (route->manner == SERVER_STALLS) {
            is_open = recv(client, request, sizeof request, 0) > 0;
        } else if (route->manner == SERVER_TRICKLES) {
            usleep(5000);
            is_open = send_bytes(client, filler, 1);
        } else {
            is_open = send_bytes(client, filler, sizeof filler);
        }
    }
}

static void *serve(void *user)
{
    test_server *server = user;
    for (int client = accept(server->socket, NULL, NULL); client >= 0;
         client = accept(server->socket, NULL, NULL)) {
        server->connections++;
        answer(server, client);
        close(client);
    }
    return NULL;
}

void server_bind(test_server *server)
{
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    server->socket = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(server->socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(server->socket, (struct sockaddr *)&address, &size), 0);
    server->port = ntohs(address.sin_port);
}

void server_start(test_server *server, const server_route *routes)
{
    server->routes = routes;
    assert_int_equal(listen(server->socket, 16), 0);
    assert_int_equal(pthread_create(&server->thread, NULL, serve, server), 0);
}

void server_stop(test_server *server)
{
    shutdown(server->socket, SHUT_RDWR);
    if (server->routes != NULL) {
        pthread_join(server->thread, NULL);
    }
    close(server->socket);
}

const char *server_url(const test_server *server, const char *path)
{
    static char url[256];
    snprintf(url, sizeof url, "http://127.0.0.1:%u%s", server->port, path);
    return url;
}

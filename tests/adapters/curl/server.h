// A web server on loopback that gives set answers, one connection at a time.
#ifndef TESTS_CURL_SERVER_H
#define TESTS_CURL_SERVER_H

#include "support/support.h"

#include <pthread.h>

typedef enum server_manner {
    SERVER_CLOSES,
    SERVER_STALLS,   ///< After the answer it waits until the client leaves.
    SERVER_TRICKLES, ///< After the answer it sends a byte now and then.
    SERVER_FLOODS,   ///< After the answer it sends bytes without end.
} server_manner;

typedef struct server_route {
    const char *path;
    const char *answer; ///< All that follows "HTTP/1.1 ".
    server_manner manner;
} server_route;

typedef struct test_server {
    const server_route *routes; ///< Ends with a NULL path. Other paths get status 404.
    int socket;
    unsigned port;
    pthread_t thread;
    atomic_uint connections;
} test_server;

/// Takes a free port, on which connections are refused until the server starts.
void server_bind(test_server *server);
void server_start(test_server *server, const server_route *routes);
void server_stop(test_server *server);

/// Valid until the next call.
const char *server_url(const test_server *server, const char *path);

#endif

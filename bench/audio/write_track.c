// Writes a track for the tests and the benchmark of sound in a page.
#include "track.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 4 || !bench_write_track(argv[1], argv[2], (uint32_t)strtoul(argv[3], NULL, 10))) {
        fputs("usage: write-track PATH ogg|opus|mp3|flac|wav SECONDS\n", stderr);
        return 1;
    }
    return 0;
}

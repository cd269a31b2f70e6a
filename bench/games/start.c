// The coin collector as a process: how soon it has a frame, and how much memory it takes.
#include "../bench.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STARTS = 9
};

/// Returns 0 after a failure.
static pid_t launch(const char *renderer, const char *frames)
{
    static const char scene[] = EXAMPLES "/coins/scene.json";
    static const char input[] = EXAMPLES "/coins/win.txt";
    const char *const arguments[] = {SEAM_PROGRAM, "run",    scene,     "--headless",
                                     "--renderer", renderer, "--input", input,
                                     "--frames",   frames,   NULL};
    pid_t process = 0;
    return posix_spawn(&process, SEAM_PROGRAM, NULL, NULL, (char *const *)arguments, environ) == 0
               ? process
               : 0;
}

static double time_first_frame(const char *renderer, uint32_t starts)
{
    double samples[STARTS];
    for (uint32_t i = 0; i < starts; i++) {
        const double start = seam_seconds();
        const pid_t process = launch(renderer, "1");
        int status = 1;
        if (process == 0 || waitpid(process, &status, 0) != process || status != 0) {
            return 0;
        }
        samples[i] = 1000 * (seam_seconds() - start);
    }
    return bench_median(samples, starts);
}

/// A child's own rusage would count the memory of this program, which it began as.
static double read_peak_megabytes(pid_t process)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *status = fopen(line, "r");
    double kibibytes = 0;
    while (status != NULL && fgets(line, sizeof line, status) != NULL) {
        kibibytes = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : kibibytes;
    }
    if (status != NULL) {
        fclose(status);
    }
    return kibibytes * 1024 / 1e6;
}

static double find_peak_memory(const char *renderer, const char *frames)
{
    const pid_t process = launch(renderer, frames);
    double peak = 0;
    int status = 1;
    while (process != 0 && waitpid(process, &status, WNOHANG) == 0) {
        const double now = read_peak_megabytes(process);
        peak = now > 0 ? now : peak;
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return status == 0 ? peak : 0;
}

bool bench_start(const bench_options *options)
{
    const uint32_t starts = options->quick ? 1 : STARTS;
    const char *frames = options->quick ? "1" : "300";
    bench_result results[] = {{"first_frame", "ms", .baselines = {{"gl"}}},
                              {"peak_memory", "MB", .baselines = {{"gl"}}}};
    for (uint32_t i = 0; i < SEAM_COUNT(results); i++) {
        bench_result *result = &results[i];
        if (!bench_wants(options, result->name)) {
            continue;
        }
        result->seam = i == 0 ? time_first_frame("soft", starts) : find_peak_memory("soft", frames);
        result->baselines[0].value =
            i == 0 ? time_first_frame("gl", starts) : find_peak_memory("gl", frames);
        if (result->seam == 0 || result->baselines[0].value == 0) {
            return false;
        }
        bench_report(options, result);
    }
    return true;
}

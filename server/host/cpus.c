#include "server/host.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/basics.h"

// Where each version is mounted. A group may run for its quota in every period.
static const struct cgroup_files {
    const char *mount, *quota, *period;
    int period_word;
} V1 = {"/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", 0},
  V2 = {"/sys/fs/cgroup", "cpu.max", "cpu.max", 1};

// The first or second word of a file, or 0 if it is no number.
static long long read_number(const char *folder, const char *name, int word) {
    char path[2 * PATH_MAX], text[64] = "", *rest = text;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    bool has_line = fgets(text, sizeof text, file);
    fclose(file);

    long long first = has_line ? strtoll(text, &rest, 10) : 0;
    return word == 0 ? first : strtoll(rest, NULL, 10);
}

// A container may have its own group mounted as the top one, and then only that folder exists.
static int tightest_quota(const char *root, const struct cgroup_files *files, char *group) {
    long long least = INT_MAX;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        snprintf(folder, sizeof folder, "%s%s%s", root, files->mount, group);
        long long quota = read_number(folder, files->quota, 0);
        long long period = read_number(folder, files->period, files->period_word);
        if (quota > 0 && period > 0)
            least = MIN(least, (quota + period - 1) / period);
    }
    return (int)least;
}

int cgroup_cpu_quota(const char *root) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return INT_MAX;

    // A line is ID:CONTROLLER,CONTROLLER:GROUP, with no controller in v2.
    int least = INT_MAX;
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        for (char *name; group && (name = strsep(&controllers, ","));)
            if (!*name || strcmp(name, "cpu") == 0) {
                int quota = tightest_quota(root, *name ? &V1 : &V2, group);
                least = MIN(least, quota);
            }
    }
    fclose(groups);
    return least;
}

int usable_cpus(void) {
    cpu_set_t mask;
    bool fits_mask = sched_getaffinity(0, sizeof mask, &mask) == 0;
    int in_mask = fits_mask ? CPU_COUNT(&mask) : (int)sysconf(_SC_NPROCESSORS_ONLN);
    int quota = cgroup_cpu_quota("");
    return MIN(in_mask, quota);
}

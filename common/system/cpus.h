// How many threads are worth starting.
#pragma once

// The CPUs in the affinity mask, or a container's quota if that is less.
int usable_cpus(void);

// The tightest quota of this process's cgroups (v1 or v2) and their ancestors, in CPUs and rounded
// up, or INT_MAX. `root` goes before /proc and /sys.
int cgroup_cpu_quota(const char *root);

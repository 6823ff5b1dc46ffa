// What a process asks of its operating system before it starts threads or a libuv loop.
#pragma once

// The CPUs in the affinity mask, or a container's quota if that is less.
int usable_cpus(void);

// The tightest quota of this process's cgroups (v1 or v2) and their ancestors, in CPUs and rounded
// up, or INT_MAX. `root` goes before /proc and /sys.
int cgroup_cpu_quota(const char *root);

// A supervisor may close the standard streams. A socket or a loop would then take one's number, and
// perhaps get the log; and libuv aborts when it comes to close such a number.
void fill_standard_descriptors(void);

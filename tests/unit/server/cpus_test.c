#include "server/host.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

// The quota that is found where a shell script has laid out /proc and /sys.
static int quota_after(const char *script) {
    char root[] = "/tmp/sprawl-cgroup-XXXXXX", command[1024];
    assert_non_null(mkdtemp(root));
    snprintf(command, sizeof command,
             "put() { mkdir -p \"%s${1%%/*}\" && printf \"%%b\\n\" \"$2\" > \"%s$1\"; }; %s", root,
             root, script);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
    int quota = cgroup_cpu_quota(root);
    snprintf(command, sizeof command, "rm -r %s", root);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
    return quota;
}

TEST(a_v2_quota_is_rounded_up) {
    assert_int_equal(quota_after("put /proc/self/cgroup 0::/;"
                                 "put /sys/fs/cgroup/cpu.max '250000 100000'"),
                     3);
    assert_int_equal(quota_after("put /proc/self/cgroup 0::/;"
                                 "put /sys/fs/cgroup/cpu.max '1000 100000'"),
                     1);
}

TEST(the_tightest_ancestor_counts) {
    assert_int_equal(quota_after("put /proc/self/cgroup '0::/pod/a b:c/d';"
                                 "put /sys/fs/cgroup/pod/cpu.max '400000 50000';"
                                 "put '/sys/fs/cgroup/pod/a b:c/cpu.max' '200000 50000';"
                                 "put '/sys/fs/cgroup/pod/a b:c/d/cpu.max' 'max 50000'"),
                     4);
}

TEST(a_v1_container_sees_its_own_group_as_the_top) {
    assert_int_equal(
        quota_after("put /proc/self/cgroup '5:cpuset:/x\\n4:cpu,cpuacct:/docker/1\\n0::/';"
                    "put /sys/fs/cgroup/cpu/x/cpu.cfs_quota_us 1;"
                    "put /sys/fs/cgroup/cpu/x/cpu.cfs_period_us 1;"
                    "put /sys/fs/cgroup/cpu/cpu.cfs_quota_us 200000;"
                    "put /sys/fs/cgroup/cpu/cpu.cfs_period_us 100000"),
        2);
}

TEST(there_may_be_no_quota) {
    assert_int_equal(quota_after(":"), INT_MAX);
    assert_int_equal(quota_after("put /proc/self/cgroup '1:cpu:/\\nnonsense\\n0::/';"
                                 "put /sys/fs/cgroup/cpu.max 'max 100000';"
                                 "put /sys/fs/cgroup/cpu/cpu.cfs_quota_us -1;"
                                 "put /sys/fs/cgroup/cpu/cpu.cfs_period_us 100000"),
                     INT_MAX);
}

RUN_TESTS(cmocka_unit_test(a_v2_quota_is_rounded_up),
          cmocka_unit_test(the_tightest_ancestor_counts),
          cmocka_unit_test(a_v1_container_sees_its_own_group_as_the_top),
          cmocka_unit_test(there_may_be_no_quota))

#include "server/fair/pool.h"

#include <string.h>

#include "common/basics.h"
#include "common/hash.h"
#include "tests/support/test.h"

enum { NOW = 1000, LATER = 2000, ADDRESSES = 20, LEASES = 300 };

static struct lease_pool pool;
static struct holding holdings[ADDRESSES];
static struct lease leases[LEASES], *revoked;
static void (*check_revocation)(const struct lease *lease);

static void on_revoked(struct lease *lease) {
    assert_int_equal(lease->amount, 0);
    revoked = lease;
    if (check_revocation)
        check_revocation(lease);
}

static void begin(int capacity) {
    pool = (struct lease_pool){.capacity = capacity};
    memset(holdings, 0, sizeof holdings);
    memset(leases, 0, sizeof leases);
    revoked = NULL;
    check_revocation = NULL;
}

static struct lease *take(int address, int amount, int expiry) {
    struct lease *lease = leases;
    while (lease->amount)
        lease++;
    *lease = (struct lease){.pool = &pool, .holding = &holdings[address], .on_revoked = on_revoked};
    return lease_take(lease, amount, expiry, NOW) ? lease : NULL;
}

TEST(one_address_may_take_all_until_others_come) {
    begin(12);
    for (int i = 0; i < 12; i++)
        assert_non_null(take(0, 1, LATER + i));
    assert_null(take(0, 1, LATER));
    assert_null(revoked);

    assert_non_null(take(1, 1, LATER));
    assert_ptr_equal(revoked, &leases[0]);
    for (int i = 0; i < 100; i++)
        take(i % 3, 1, LATER);
    for (int address = 0; address < 3; address++)
        assert_int_equal(holdings[address].amount, 4);
}

TEST(among_equals_only_an_expired_lease_goes) {
    begin(10);
    for (int address = 0; address < 10; address++)
        take(address, 1, LATER);
    assert_null(take(10, 1, LATER));

    lease_renew(&leases[6], NOW);
    assert_non_null(take(10, 1, LATER));
    assert_ptr_equal(revoked, &leases[6]);
}

TEST(the_largest_cannot_take_even_an_expired_lease_from_another) {
    begin(10);
    take(0, 3, NOW);
    struct lease *own = take(1, 100, LATER);
    assert_null(take(1, 1, LATER));

    lease_renew(own, NOW);
    assert_non_null(take(1, 1, LATER));
    assert_ptr_equal(revoked, own);
    assert_int_equal(holdings[0].amount, 3);
}

static void check_it_was_the_largest(const struct lease *gone) {
    for (int address = 0; address < ADDRESSES; address++)
        assert_true(holdings[address].amount <= gone->holding->amount + 1);
}

TEST(the_largest_gives_way_whatever_has_happened) {
    struct rng rng = {5};
    begin(100);
    check_revocation = check_it_was_the_largest;
    for (int step = 0; step < 20000; step++) {
        int most = rng_between(&rng, 0, ADDRESSES - 1), address = rng_between(&rng, 0, most);
        if (!take(address, 1, rng_between(&rng, LATER, 2 * LATER)))
            for (int other = 0; other < ADDRESSES; other++)
                assert_true(pool.used == 100 &&
                            holdings[other].amount <= holdings[address].amount + 1);
        struct lease *lease = &leases[rng_between(&rng, 0, LEASES - 1)];
        if (step % 2)
            lease_release(lease);
        else
            lease_renew(lease, rng_between(&rng, LATER, 2 * LATER));

        int64_t used = 0;
        for (lease = leases; lease < leases + LEASES; lease++) {
            used += lease->amount;
            assert_true(!lease->amount || lease->holding->leases.least->key <= lease->expiry.key);
        }
        assert_int_equal(pool.used, used);
    }
    assert_non_null(revoked);
}

RUN_TESTS(cmocka_unit_test(one_address_may_take_all_until_others_come),
          cmocka_unit_test(among_equals_only_an_expired_lease_goes),
          cmocka_unit_test(the_largest_cannot_take_even_an_expired_lease_from_another),
          cmocka_unit_test(the_largest_gives_way_whatever_has_happened))

#include "server/supply/supply.h"

#include "common/hash.h"
#include "tests/support/hand_worker.h"
#include "tests/support/test.h"

enum { ALL = 1 << 20, CACHE_BYTES = 10000, SIZE = 2000 }; // so that four products fit

static struct status status;
static struct supply *supply;
static struct customer customers[50];
static struct cpu_share addresses[2];
static struct ticket tickets[1000];
static int ready_calls;

static void count_call(struct customer *customer) {
    (void)customer;
    ready_calls++;
}

static int open_supply(void **state) {
    (void)state;
    status_init(&status);
    supply = supply_create(CACHE_BYTES, &status);
    ready_calls = 0;
    memset(addresses, 0, sizeof addresses);
    for (size_t i = 0; i < COUNT_OF(customers); i++)
        customers[i] = (struct customer){.on_ready = count_call};
    return 0;
}

static int close_supply(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(tickets); i++)
        supply_withdraw(supply, &tickets[i]);
    supply_destroy(supply);
    return 0;
}

static struct ticket *order(int customer, int x, int z) {
    struct ticket *ticket = tickets;
    while (ticket->product)
        ticket++;
    supply_order(supply, &customers[customer], ticket, (struct order){PRODUCT_CHUNK, {0, x, z}});
    return ticket;
}

static struct key make_next(uint64_t cpu_us) {
    return finish_by_hand(supply, supply_take(supply, false), SIZE, cpu_us);
}

static bool fetch_is_a_hit(int x) {
    struct ticket *ticket = order(0, x, 0);
    bool hit = ticket->ready;
    work_by_hand(supply, ALL, SIZE);
    supply_withdraw(supply, ticket);
    return hit;
}

TEST(what_many_want_is_made_once) {
    struct ticket *early = order(0, 7, 0), *also_early = order(1, 7, 0);
    struct product *product = supply_take(supply, false);
    struct ticket *meanwhile = order(2, 7, 0);
    assert_null(supply_take(supply, false));
    assert_false(early->ready || meanwhile->ready);
    finish_by_hand(supply, product, SIZE, 1);
    assert_true(early->ready && also_early->ready && meanwhile->ready && order(3, 7, 0)->ready);
    assert_int_equal(ready_calls, 3);
    assert_int_equal(status.chunks_generated[0], 1);
}

TEST(the_loop_is_woken_unless_it_is_due_back_and_there_is_more_to_make) {
    for (int x = 0; x < 3; x++)
        order(0, x, 0);
    for (int left = 2; left >= 0; left--) {
        assert_int_equal(supply_finish(supply, supply_take(supply, false)), left != 1);
        assert_int_equal(supply_deliver(supply), left > 0);
    }
}

TEST(what_nobody_wants_any_more_is_not_made) {
    supply_withdraw(supply, order(0, 1, 0));
    struct ticket *leaver = order(0, 2, 0), *stayer = order(1, 2, 0);
    supply_withdraw(supply, leaver);
    assert_int_equal(work_by_hand(supply, ALL, SIZE), 1);
    assert_true(stayer->ready);
}

TEST(a_customer_may_vanish_while_its_product_is_made) {
    struct customer *customer = or_exit(calloc(1, sizeof *customer));
    supply_order(supply, customer, tickets, (struct order){PRODUCT_CHUNK, {0, 1, 0}});
    struct product *product = supply_take(supply, false);
    supply_withdraw(supply, tickets);
    supply_forget(supply, &customer->share);
    free(customer);
    finish_by_hand(supply, product, SIZE, 1);
    assert_true(fetch_is_a_hit(1));
}

TEST(the_cache_drops_the_least_recently_used) {
    for (int x = 0; x < 4; x++)
        assert_false(fetch_is_a_hit(x));
    assert_true(fetch_is_a_hit(0));
    assert_false(fetch_is_a_hit(4));
    assert_int_equal(status.cache_evictions, 1);
    assert_in_range(status.cache_bytes, 4 * SIZE, CACHE_BYTES);
    assert_true(fetch_is_a_hit(0));
    assert_false(fetch_is_a_hit(1));
}

TEST(tiles_cannot_flush_the_chunks) {
    fetch_is_a_hit(0);
    for (int x = 0; x < 20; x++)
        for (int time = 0; time < 2; time++) {
            supply_order(supply, customers, tickets, (struct order){PRODUCT_TILE, {0, x, 0}});
            assert_int_equal(work_by_hand(supply, ALL, SIZE), time == 0);
            supply_withdraw(supply, tickets);
        }
    assert_true(fetch_is_a_hit(0));
}

TEST(a_ticket_keeps_what_the_cache_cannot) {
    struct ticket *ticket = order(0, 5, 0);
    work_by_hand(supply, 1, 2 * CACHE_BYTES);
    assert_int_equal(status.cache_bytes, 0);
    assert_int_equal(ticket->product->bytes[CACHE_BYTES], 5);
    supply_withdraw(supply, ticket);
    assert_false(fetch_is_a_hit(5));
}

TEST(a_large_cache_pays_for_its_own_table) {
    supply_destroy(supply);
    supply = supply_create(1 << 20, &status);
    order(0, 5, 0);
    work_by_hand(supply, 1, (1 << 20) - 2000);
    assert_int_equal(status.cache_evictions, 1);
}

TEST(customers_get_equal_time_each_in_their_own_order) {
    int made[10] = {0};
    for (int customer = 0; customer < 10; customer++)
        for (int z = 0; z < 100; z++)
            order(customer, customer, z);
    // The first customer's chunks cost ten times as much.
    for (int i = 0; i < 5 + 9 * 50; i++) {
        struct product *product = supply_take(supply, false);
        struct key key = finish_by_hand(supply, product, 1, product->order.key.x ? 100 : 1000);
        assert_int_equal(key.z, made[key.x]++);
    }
    for (int customer = 0; customer < 10; customer++)
        assert_int_equal(made[customer], customer ? 50 : 5);
}

TEST(a_light_customer_goes_first_but_cannot_save_without_end) {
    order(0, 0, -1);
    make_next(1000);
    for (int z = 0; z < 200; z++)
        order(1, 1, z);
    for (int i = 0; i < 100; i++)
        make_next(1000);
    for (int z = 0; z < 100; z++)
        order(0, 0, z);
    int in_a_row = 0;
    while (make_next(1000).x == 0)
        in_a_row++;
    assert_in_range(in_a_row, 20, 22);

    for (int z = 0; z < 100; z++)
        order(2, 2, z);
    int newcomers = 0;
    for (int i = 0; i < 12; i++)
        newcomers += make_next(1000).x == 2;
    assert_in_range(newcomers, 3, 5);
}

static int made_for(int x, int turns) {
    int made = 0;
    for (int i = 0; i < turns; i++)
        made += make_next(1000).x == x;
    return made;
}

// The first customer is alone at its address, and all others share one.
static void order_from_two_addresses(void) {
    for (int customer = 0; customer < (int)COUNT_OF(customers); customer++) {
        customers[customer].share.group = &addresses[customer > 0];
        for (int z = 0; z < (customer ? 10 : 200); z++)
            order(customer, customer, z);
    }
}

TEST(addresses_get_equal_time_and_then_their_customers) {
    order_from_two_addresses();
    assert_int_equal(made_for(0, 2 * 49), 49);
    assert_int_equal(made_for(7, 2 * 49 * 3), 3);
}

TEST(the_loops_time_counts_but_leaves_no_lasting_debt) {
    order_from_two_addresses();
    supply_surcharge(supply, &addresses[1], 10000);
    assert_int_equal(made_for(0, 30), 20);
    supply_surcharge(supply, &addresses[1], seconds_to_us(3600));
    assert_int_equal(made_for(0, 140), 120); // the first 100 ms, and then half
}

TEST(a_surcharge_gives_a_new_address_no_savings) {
    for (int z = 0; z < 200; z++)
        order(0, 0, z);
    made_for(0, 100);
    customers[1].share.group = &addresses[1];
    supply_surcharge(supply, &addresses[1], 1);
    for (int z = 0; z < 100; z++)
        order(1, 1, z);
    assert_in_range(made_for(1, 20), 9, 11);
}

TEST(a_new_address_goes_ahead_of_a_busy_one_for_a_while) {
    for (int customer = 0; customer < 2; customer++)
        customers[customer].share.group = &addresses[customer];
    for (int z = 0; z < 500; z++)
        order(0, 0, z);
    made_for(0, 300);
    for (int z = 0; z < 300; z++)
        order(1, 1, z);
    assert_int_equal(made_for(1, 100), 100);
    assert_in_range(made_for(1, 100), 50, 51);
}

TEST(hanging_up_does_not_spare_the_address_its_charge) {
    customers[0].share.group = &addresses[0];
    struct ticket *ticket = order(0, 1, 0);
    struct product *product = supply_take(supply, false);
    supply_withdraw(supply, ticket);
    supply_forget(supply, &customers[0].share);
    finish_by_hand(supply, product, SIZE, 777);
    assert_int_equal(addresses[0].spent.key, 777);
}

TEST(the_turn_always_goes_to_who_has_spent_least) {
    struct rng rng = {1};
    for (int step = 0; step < 20000; step++) {
        struct ticket *ticket = &tickets[rng_between(&rng, 0, 99)];
        supply_withdraw(supply, ticket);
        struct customer *customer = &customers[rng_between(&rng, 0, COUNT_OF(customers) - 1)];
        supply_order(supply, customer, ticket, (struct order){.key.x = rng_between(&rng, 0, 300)});

        int64_t least = INT64_MAX;
        for (size_t i = 0; i < COUNT_OF(customers); i++)
            if (!TAILQ_EMPTY(&customers[i].waiting))
                least = MIN(least, customers[i].share.spent.key);
        struct product *product = step % 3 ? NULL : supply_take(supply, false);
        if (product) {
            assert_int_equal(product->payer->spent.key, least);
            finish_by_hand(supply, product, SIZE, rng_between(&rng, 1, 5000));
        }
        assert_true(status.cache_bytes <= CACHE_BYTES);
    }
    work_by_hand(supply, ALL, SIZE);
    for (size_t i = 0; i < 100; i++)
        assert_true(tickets[i].ready);
}

#define WITH_SUPPLY(test) cmocka_unit_test_setup_teardown(test, open_supply, close_supply)

RUN_TESTS(WITH_SUPPLY(what_many_want_is_made_once),
          WITH_SUPPLY(the_loop_is_woken_unless_it_is_due_back_and_there_is_more_to_make),
          WITH_SUPPLY(what_nobody_wants_any_more_is_not_made),
          WITH_SUPPLY(a_customer_may_vanish_while_its_product_is_made),
          WITH_SUPPLY(the_cache_drops_the_least_recently_used),
          WITH_SUPPLY(tiles_cannot_flush_the_chunks),
          WITH_SUPPLY(a_ticket_keeps_what_the_cache_cannot),
          WITH_SUPPLY(a_large_cache_pays_for_its_own_table),
          WITH_SUPPLY(customers_get_equal_time_each_in_their_own_order),
          WITH_SUPPLY(a_light_customer_goes_first_but_cannot_save_without_end),
          WITH_SUPPLY(addresses_get_equal_time_and_then_their_customers),
          WITH_SUPPLY(the_loops_time_counts_but_leaves_no_lasting_debt),
          WITH_SUPPLY(a_surcharge_gives_a_new_address_no_savings),
          WITH_SUPPLY(a_new_address_goes_ahead_of_a_busy_one_for_a_while),
          WITH_SUPPLY(hanging_up_does_not_spare_the_address_its_charge),
          WITH_SUPPLY(the_turn_always_goes_to_who_has_spent_least))

#include "server/world/lots/plot.h"

enum { DRIVE_OVERHANG = TICKS(6) }; // a drive crosses the pavement
enum { OUTSKIRTS_DENSITY = FULL_DENSITY / 3 };

bool plot_begin(struct plot *plot, const struct estate *estate, struct rect rect, int front) {
    plot->estate = estate;
    plot->layout = estate->layout;
    plot->props = &estate->parts->props;
    plot->rect = rect;
    plot->front = front % SIDES;
    plot->number = plot->claim_count = 0;

    struct plan_point middle = middle_of(rect);
    plot->rng.state = hash_point(estate->parcel->rng.state, middle.x, middle.z);
    return !rect_is_empty(rect) &&
           worksite_touches(&estate->parcel->site, rect_grown(rect, DRIVE_OVERHANG));
}

void plot_claim(struct plot *plot, struct rect rect, bool tall) {
    if (plot->claim_count < MAX_CLAIMS && !rect_is_empty(rect))
        plot->claims[plot->claim_count++] = (struct plot_claim){rect, tall};
}

bool plot_has_room(const struct plot *plot, struct rect foot, struct rect crown) {
    for (int i = 0; i < plot->claim_count; i++)
        if (rects_meet(plot->claims[i].rect, plot->claims[i].tall ? crown : foot))
            return false;
    return plot->claim_count < MAX_CLAIMS;
}

enum parcel_front parcel_fronts(const struct parcel *parcel, struct rect rect, int side) {
    return edge_of(rect, side) == edge_of(parcel->rect, side) ? parcel->fronts[side % SIDES]
                                                              : FRONTS_NOTHING;
}

int parcel_main_side(const struct parcel *parcel) {
    struct rng rng = parcel->rng;
    int first = longer_side(parcel->rect) + BACK * rng_between(&rng, 0, 1), best = first;
    static const int turns[] = {BACK, RIGHT, LEFT};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        int side = (first + turns[i]) % SIDES;
        enum parcel_front front = parcel->fronts[side], so_far = parcel->fronts[best];
        if (is_street(front) && (!is_street(so_far) || front > so_far))
            best = side;
    }
    return best;
}

int parcel_quay_side(const struct parcel *parcel) {
    int best = NO_QUAY;
    for (int side = 0; side < SIDES; side++)
        if (parcel->fronts[side] == FRONTS_WATER &&
            (best == NO_QUAY ||
             length_along(parcel->rect, side) > length_along(parcel->rect, best)))
            best = side;
    return best;
}

// Cuts the rows along a side and the one opposite.
static void cut_rows(const struct parcel *parcel, struct row_rule rule, int side,
                     struct plot_rows *rows) {
    int32_t room = depth_from(rows->core, side);
    bool near = is_street(parcel->fronts[side]), far = is_street(parcel->fronts[side + BACK]);
    if (room < 2 * rule.least_depth)
        far &= !near;
    if (!(near || far) || room < rule.least_depth / 2 || rect_is_empty(rows->core))
        return;

    int32_t count = near + far;
    bool shared = room < count * rule.most_depth + rule.least_core;
    int32_t depth = shared ? (room + count - 1) / count : rule.most_depth;
    if (near)
        rows->rows[side] = cut_off(&rows->core, side, depth);
    if (far)
        rows->rows[side + BACK] = cut_off(&rows->core, side + BACK, depth);
}

struct plot_rows rows_of(const struct parcel *parcel, struct row_rule rule) {
    struct plot_rows rows = {.core = parcel->rect};
    int first = longer_side(parcel->rect) ^ rule.ends_first;
    cut_rows(parcel, rule, first, &rows);
    cut_rows(parcel, rule, !first, &rows);
    return rows;
}

struct rect next_plot(struct rect *row, int front, struct recipe_range widths, struct rng *rng) {
    int32_t length = length_along(*row, front);
    int32_t width = rng_in_range(rng, widths);
    width = MAX(MIN(width, length - widths.low) / HALF_METRE * HALF_METRE, widths.low);
    bool last = length <= widths.high || length < 2 * widths.low;
    return cut_off(row, front + LEFT, last ? length : width);
}

static int32_t grown(const struct estate *estate, int32_t length) {
    int32_t sparseness = FULL_DENSITY - estate->parcel->density;
    int32_t percent = estate->layout->edge_growth_percent * sparseness * sparseness /
                      (FULL_DENSITY * FULL_DENSITY);
    return length + length * percent / 100;
}

struct recipe_range estate_plot_widths(const struct estate *estate) {
    struct recipe_range widths = estate->layout->plot_width_metres;
    return (struct recipe_range){grown(estate, widths.low), grown(estate, widths.high)};
}

int32_t estate_plot_depth(const struct estate *estate) {
    return grown(estate, estate->layout->plot_depth_metres);
}

bool plot_stays_empty(struct plot *plot) {
    int32_t sparseness = MAX(OUTSKIRTS_DENSITY - plot->estate->parcel->density, 0);
    return plot_rolls(plot, plot->layout->empty_percent * sparseness / OUTSKIRTS_DENSITY);
}

void for_each_plot(const struct estate *estate, const struct plot_rows *rows,
                   struct recipe_range widths, void (*build)(struct plot *plot)) {
    struct estate divided = *estate;
    divided.core = rows->core;
    struct rng rng = estate->parcel->rng;
    struct plot plot;
    for (int side = 0; side < SIDES; side++) {
        struct rect row = rows->rows[side];
        for (int number = 0; !rect_is_empty(row); number++)
            if (plot_begin(&plot, &divided, next_plot(&row, side, widths, &rng), side)) {
                plot.number = number;
                build(&plot);
            }
    }
}

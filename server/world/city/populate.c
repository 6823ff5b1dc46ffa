#include "server/world/city/populate.h"

#include "server/world/city/parcels.h"
#include "server/world/parks/parks.h"

enum { WIDEST_SKYLINE_METRES = 1088, LOWEST_SKYLINE_STOREYS = 8 };

static void build_parcel(const struct parcel *parcel) {
    struct far_look look = layout_far_look(parcel->world, parcel->layout, parcel->climate.zone);
    if (parcel->site.level > look.last_level && parcel->site.level <= PARCEL_LEVEL)
        lay_roof_rows(parcel, look);
    lay_out_parcel(parcel);
}

static void build_block(const struct town_works *works, const struct worksite *site,
                        const struct quarter *quarter, const struct city_block *block) {
    struct rect extent = quarter_extent(quarter, block->cells);
    if (!worksite_touches(site, rect_grown(extent, block->use == USE_WHARF ? WHARF_WATERS : 0)))
        return;

    struct parcel parcel = parcel_of(works->planner, works->town, quarter, block);
    parcel.site = *site;
    if (block->use == USE_WHARF && site->level <= PAVED_LEVEL)
        build_wharf(works, &parcel, quarter, block->cells.min[0], block->cells.min[1]);
    if (rect_is_empty(parcel.rect))
        return;
    if (block->use == USE_PARK)
        lay_out_park(&parcel);
    else if (block->use == USE_LANDMARK)
        lay_out_landmark(&parcel);
    else
        build_parcel(&parcel);
}

static void build_fringe(const struct town_works *works, const struct worksite *site,
                         const struct quarter *quarter, int32_t column, int32_t row) {
    if (!worksite_touches(site, quarter_extent(quarter, one_cell(column, row))))
        return;

    struct parcel parcel = fringe_parcel(works->planner, works->town, quarter, column, row);
    parcel.site = *site;
    if (!rect_is_empty(parcel.rect))
        lay_out_parcel(&parcel);
}

static void build_quarter(const struct town_works *works, const struct quarter *quarter) {
    struct worksite site = worksite_of(works->builder, &quarter->frame);
    for (int i = 0; i < quarter->block_count; i++)
        build_block(works, &site, quarter, &quarter->blocks[i]);

    FOR_EACH_IN_RECT(column, row, quarter_cells(quarter)) {
        if (quarter->cells[row][column].use == USE_QUAY && site.level <= PAVED_LEVEL)
            build_quay(works, &site, quarter, column, row);
        if (quarter->cells[row][column].use == USE_FRINGE)
            build_fringe(works, &site, quarter, column, row);
    }
}

static void build_junction(void *context, const struct junction *junction) {
    struct town_works *works = context;
    struct worksite site = worksite_of(works->builder, &junction->quarter->frame);
    if (site.level <= PAVED_LEVEL && junction->reach[AXIS_X]) {
        pave_junction(works, &site, junction);
        furnish_junction(works, &site, junction);
    }

    if (site.level <= PAVED_LEVEL && junction->gate != NO_GATE)
        pave_gate(works, &site, junction);

    for (int compass = EAST; compass <= SOUTH; compass++) {
        struct stretch arm = junction->arms[compass];
        if (arm.is_bridge)
            build_street_bridge(works, compass_axis(compass),
                                junction->index[compass_axis(compass)],
                                junction->index[!compass_axis(compass)]);
        if (!arm.type || arm.is_bridge || (site.level > PAVED_LEVEL && !arm.is_avenue))
            continue;

        struct street street = street_from(works->planner, works->town, junction, compass);
        if (site.level <= PAVED_LEVEL)
            pave_street(works, &site, &street);
        furnish_street(works, &site, &street);
    }
}

static struct town_works works_in(struct planner *planner, const struct site *site,
                                  struct builder *builder) {
    const struct town *town = town_of(planner, site);
    return (struct town_works){planner, town, builder, &planner->recipe->streets,
                               .greenery =
                                   &planner->recipe->town_greenery.of[town->site.climate.zone]};
}

// Streets come first, so that they are whole even in a chunk that a recipe fills to its limits.
static void build_everything(struct town_works *works) {
    struct rect area = builder_area(works->builder);
    if (builder_level(works->builder) <= GREAT_TREE_LEVEL)
        visit_junctions(works->planner, works->town, area, build_junction, works);
    area = rect_grown(area, metres_of(WHARF_WATERS));
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(works->town, area)) {
        if (grid_quarter_touches(&works->town->site.grid, column, row, area))
            build_quarter(works, quarter_at(works->planner, works->town, column, row));
    }
}

static bool is_in_skyline(const struct city_block *block, int32_t rank) {
    return block->use == USE_LANDMARK || (block->use == USE_BUILT && block->skyline_rank <= rank &&
                                          block->storeys >= LOWEST_SKYLINE_STOREYS);
}

// The blocks below some rank all lie within that many metres of downtown. The rank falls with the
// number of cities that a chunk can hold, so that the work stays the same.
static void build_skyline(struct planner *planner, struct builder *builder,
                          const struct site *downtown) {
    const struct world *world = &planner->world;
    struct rect area = builder_area(builder);
    int32_t region = region_metres(world);
    int32_t rank = WIDEST_SKYLINE_METRES * region / (rect_size(area, AXIS_X) + region);
    rank = MIN(rank, downtown->radius);

    struct rect near =
        rect_overlap(area, rect_around(downtown->centre[0], downtown->centre[1], rank));
    if (rect_is_empty(near))
        return;

    struct town_works works = works_in(planner, downtown, builder);
    FOR_EACH_IN_RECT(column, row, town_quarters_touching(works.town, near)) {
        struct point middle = grid_quarter_middle(&works.town->site.grid, column, row);
        if (length_of(metres_of(middle.x) - downtown->centre[0],
                      metres_of(middle.z) - downtown->centre[1]) > rank)
            continue;

        const struct quarter *quarter = quarter_at(planner, works.town, column, row);
        struct worksite site = worksite_of(builder, &quarter->frame);
        for (int i = 0; i < quarter->block_count; i++)
            if (is_in_skyline(&quarter->blocks[i], rank))
                build_block(&works, &site, quarter, &quarter->blocks[i]);
    }
}

void city_populate(struct planner *planner, struct builder *builder) {
    int32_t level = builder_level(builder);
    struct rect area = builder_area(builder);
    for (struct site_search search = sites_near(planner, area);
         level <= AVENUE_LINE_LEVEL && next_site(planner, &search);) {
        if (!site_grades(search.site, area))
            continue;
        struct town_works works = works_in(planner, search.site, builder);
        if (level > PAVED_LEVEL)
            lay_far_streets(&works);
        if (level <= PARCEL_LEVEL)
            build_everything(&works);
    }

    if (level > PARCEL_LEVEL && level <= TOWER_LEVEL)
        FOR_EACH_IN_RECT(column, row, regions_touching(&planner->world, area)) {
            build_skyline(planner, builder, site_of_region(planner, column, row));
        }
}

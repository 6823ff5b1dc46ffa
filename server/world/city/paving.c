#include "server/world/city/paving.h"

#include <string.h>

#include "server/world/city/planner.h"

static void lay(struct paving *paving, struct rect area, uint8_t block) {
    struct rect tiles = rect_overlap(tiles_touching(area), paving->tiles);
    if (rect_is_empty(tiles))
        return;
    for (int32_t z = tiles.min[1]; z < tiles.max[1]; z++)
        memset(&paving->blocks[z - paving->tiles.min[1]][tiles.min[0] - paving->tiles.min[0]],
               block, (size_t)rect_size(tiles, AXIS_X));
}

struct rect middle_tiles(struct rect area) {
    return rect_around(snap_to_tile(rect_middle(area, AXIS_X)),
                       snap_to_tile(rect_middle(area, AXIS_Z)), TILE);
}

// A strip one tile wide, along an axis through the middle of an area.
static struct rect walk_through(struct rect area, int axis) {
    int32_t middle = snap_to_tile(rect_middle(area, !axis));
    return rect_slice(area, !axis, middle, middle + TILE);
}

enum park_style park_style(const struct world *world, struct block block) {
    struct rng rng = rng_for(world, RANDOM_LOT, block.column, block.row);
    if (block.use == BLOCK_GROVE)
        return PARK_WOOD;
    bool urban = block.density >= GARDEN_DENSITY;
    return (enum park_style)rng_between(&rng, urban ? PARK_FORMAL : PARK_WALK, PARK_WOOD);
}

// The grass runs to the middle of the streets, so it joins that of a park next door. Along a main
// avenue it leaves room for a road.
static struct rect park_extent(struct planner *planner, struct block block) {
    struct rect extent = block_extent(&planner->world, block.column, block.row);
    const struct site *site = site_grading(planner, extent.min[0], extent.min[1]);
    for (int axis = 0; axis < 2 && !site->endless; axis++) {
        extent.min[axis] += extent.min[axis] == site->centre[axis] ? 3 * TILE : 0;
        extent.max[axis] -= extent.max[axis] == site->centre[axis] ? 3 * TILE : 0;
    }
    return extent;
}

static void pave_park(struct planner *planner, struct paving *paving, struct block block) {
    const struct world *world = &planner->world;
    struct rect extent = park_extent(planner, block);
    struct rect lot = block_lot(world, block.column, block.row);
    enum park_style style = park_style(world, block);

    lay(paving, extent, MATERIAL_LAWN);
    if (style == PARK_WALK) {
        lay(paving, rect_grown(lot, -TILE), MATERIAL_PATH);
        lay(paving, rect_grown(lot, -2 * TILE), MATERIAL_LAWN);
    }
    if (style == PARK_FORMAL) {
        for (int axis = 0; axis < 2; axis++)
            lay(paving,
                walk_through(rect_slice(lot, axis, extent.min[axis], extent.max[axis]), axis),
                MATERIAL_PATH);
        lay(paving, rect_grown(middle_tiles(lot), TILE), MATERIAL_PATH);
    }
}

// Rows of bays either side of aisles two tiles wide. A bay is turned to face away from its aisle.
static void pave_car_park(struct paving *paving, struct rect area) {
    int across = rect_size(area, AXIS_Z) <= rect_size(area, AXIS_X) ? AXIS_Z : AXIS_X;
    int backwards = across == AXIS_Z ? NORTH : WEST;
    struct rect rows =
        rect_slice(area, !across, area.min[!across] + TILE, area.max[!across] - TILE);

    lay(paving, area, MATERIAL_ASPHALT);
    for (int32_t at = area.min[across], row = 0; at < area.max[across]; at += TILE, row++) {
        bool leads = row % 4 == 0 && at + TILE < area.max[across];
        if (leads || row % 4 == 3)
            lay(paving, rect_slice(rows, across, at, at + TILE),
                block_turned(MATERIAL_PARKING, backwards + (leads ? 0 : 2)));
    }
}

// It passes under the building from street to street, or reaches a house from one side.
static struct rect garden_walk(const struct lot *lot) {
    int axis = !lot->long_axis;
    struct rect walk = walk_through(lot->yard, axis);
    int32_t middle = rect_middle(walk, axis);
    if (lot->kind != CLASS_HOUSE)
        return walk;
    return (lot->block.column ^ lot->block.row) & 1
               ? rect_slice(walk, axis, walk.min[axis], middle)
               : rect_slice(walk, axis, middle, walk.max[axis]);
}

static void pave_lot(const struct world *world, struct paving *paving, struct block block) {
    struct lot lot = lot_of(world, block);
    uint8_t hard = lot.kind == CLASS_TOWER ? MATERIAL_PLAZA : MATERIAL_PAVING;
    lay(paving, lot.yard, lot.garden ? MATERIAL_LAWN : hard);
    if (lot.garden)
        lay(paving, garden_walk(&lot), lot.kind == CLASS_HOUSE ? MATERIAL_PATH : hard);
    if (lot.annex == ANNEX_CAR_PARK)
        pave_car_park(paving, lot.annex_area);
    else if (lot.annex)
        lay(paving, lot.annex_area, lot.annex == ANNEX_GREEN ? MATERIAL_LAWN : MATERIAL_PLAZA);
}

// A quarter of a junction and the lanes that leave it, as their traffic sees them.
struct arm {
    struct paving *paving;
    const struct junction *junction;
    int heading;
};

// A strip one tile wide, `right` tiles from the middle, from so many metres ahead to so many.
static void lay_strip(struct arm arm, int32_t right, int32_t from, int32_t to,
                      enum material material, int turns) {
    const int32_t middle[2] = {arm.junction->x, arm.junction->z};
    int32_t near[2], far[2];
    heading_offset(arm.heading, right * TILE, from, near);
    heading_offset(arm.heading, (right + 1) * TILE, to, far);

    struct rect area;
    for (int axis = 0; axis < 2; axis++) {
        area.min[axis] = middle[axis] + MIN(near[axis], far[axis]);
        area.max[axis] = middle[axis] + MAX(near[axis], far[axis]);
    }
    lay(arm.paving, area, block_turned(material, arm.heading + turns));
}

static void pave_arm(struct arm arm) {
    const struct street *street = &arm.junction->arms[arm.heading];
    const struct street *to_right = &arm.junction->arms[(arm.heading + 1) % 4];
    int32_t lanes = street->lanes, mouth = street->start - TILE;
    bool crossing = arm.junction->arm_count > 2;
    for (int32_t lane = -lanes; lane < lanes; lane++) {
        if (!street->exists)
            lay_strip(arm, lane, mouth, street->start, MATERIAL_KERB, 3);
        else
            lay_strip(arm, lane, mouth, street->start,
                      crossing ? MATERIAL_CROSSING : MATERIAL_ASPHALT, 0);
    }
    for (int32_t lane = 0; lane < lanes; lane++)
        lay_strip(arm, lane, 0, mouth, MATERIAL_JUNCTION, 0);

    // The corner on the right has a kerb towards each street that is there.
    enum material corner = street->exists && to_right->exists   ? MATERIAL_KERB_CORNER
                           : street->exists || to_right->exists ? MATERIAL_KERB
                                                                : MATERIAL_PAVING;
    bool turned = corner == MATERIAL_KERB_CORNER || to_right->exists;
    lay_strip(arm, lanes, mouth, street->start, corner, turned ? 3 : 0);
    if (!street->exists)
        return;

    for (int32_t lane = 0; lane < lanes; lane++)
        lay_strip(arm, lane, street->start, street->end,
                  lanes == 1  ? MATERIAL_LANE_ONLY
                  : lane == 0 ? MATERIAL_LANE_INNER
                              : MATERIAL_LANE_OUTER,
                  0);
    lay_strip(arm, lanes, street->start, street->end,
              street->verges ? MATERIAL_VERGE : MATERIAL_KERB, 0);
}

const struct paving *pave(struct planner *planner, struct rect area) {
    const struct world *world = &planner->world;
    struct paving *paving = &planner->paving;
    paving->tiles = tiles_touching(area);
    assert(MAX(rect_size(paving->tiles, AXIS_X), rect_size(paving->tiles, AXIS_Z)) <= PAVING_SIDE);
    lay(paving, area, MATERIAL_AIR);

    struct rect blocks = blocks_touching(world, area), junctions = junctions_touching(world, area);
    FOR_EACH_IN_RECT(column, row, blocks) {
        struct block block = block_at(planner, column, row);
        if (block.use == BLOCK_BUILT)
            pave_lot(world, paving, block);
        else if (block.use == BLOCK_PARK)
            pave_park(planner, paving, block);
        else if (block.use == BLOCK_GROVE)
            lay(paving, block_extent(world, column, row), MATERIAL_GRASS);
    }

    FOR_EACH_IN_RECT(column, row, junctions) {
        struct junction junction = junction_at(planner, column, row);
        for (int heading = 0; heading < 4 && junction.arm_count; heading++)
            pave_arm((struct arm){paving, &junction, heading});
    }
    return paving;
}

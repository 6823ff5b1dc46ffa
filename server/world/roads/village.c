// A village's ground, and all that stands on it.
#include "server/world/roads/village.h"

#include "server/world/city/populate.h"
#include "server/world/lots/lots.h"
#include "server/world/roads/roadbed.h"

enum { VILLAGE_DENSITY = FULL_DENSITY / 4, VILLAGE_STOREYS = 2 };
enum { ROOFS_FROM_AFAR = 2 }; // times their true share, since walls show too
enum { SKIRT = TICKS(48), GENTLER = 2, CLEAR_OF_GARDENS = TICKS(5) };
enum { LAMP_SPACING = TICKS(36), LAMP_INSET = TICKS(0.4), LAST_LAMP_LEVEL = 2 };
enum { VERGE_PIECE = TICKS(24), MAX_VERGE_POINTS = 40 };

// Of the street, at a place of the plan.
static int32_t plane_height(const struct road_node *node, int64_t x, int64_t z) {
    return (int32_t)(node->at.y + round_div(x * node->bank - z * node->slope, SLOPE_UNIT));
}

static struct climate climate_of(struct planner *planner, const struct road_node *node) {
    return land_climate(planner->land, metres_of(node->at.x), metres_of(node->at.z));
}

// About how far a place lies outside a rectangle. It is 0 inside.
static int32_t distance_outside(struct rect rect, int32_t x, int32_t z) {
    int32_t across = MAX(MAX(rect.min[AXIS_X] - x, x - rect.max[AXIS_X]), 0);
    int32_t along = MAX(MAX(rect.min[AXIS_Z] - z, z - rect.max[AXIS_Z]), 0);
    return MAX(MAX(across, along), (across + along) * 5 / 7);
}

static void paint_gardens(struct ground *ground, int row, int column, struct far_look look) {
    bool lists_houses = ground->level <= look.last_level;
    int32_t percent = lists_houses ? look.tree_percent : ROOFS_FROM_AFAR * look.roof_percent;
    ground->block[row][column] = (uint8_t)look.ground;
    ground->other[row][column] = (uint8_t)(lists_houses ? look.trees : look.roof);
    ground->blend[row][column] = (uint8_t)(MIN(percent, 50) * GRID_FULL_BLEND / 100);
}

static void paint_cell(struct roadbed *bed, const struct village_plan *plan, struct far_look look,
                       int row, int column, struct point at) {
    int32_t x = (int32_t)at.x, z = (int32_t)at.z;
    for (const struct village_piece *piece = plan->pieces; piece < plan->pieces + plan->count;
         piece++)
        if (piece->use >= VILLAGE_HOUSES &&
            distance_outside(piece->rect, x, z) < bed->cell_reach / 3)
            paint_gardens(bed->ground, row, column, look);

    for (const struct village_piece *piece = plan->pieces; piece < plan->pieces + plan->count;
         piece++) {
        int along = compass_axis(piece->front);
        int32_t ahead = along == AXIS_X ? x : z, aside = along == AXIS_X ? z : x;
        if (piece->use <= VILLAGE_LANE && ahead >= piece->rect.min[along] &&
            ahead < piece->rect.max[along])
            roadbed_paint(bed, row, column, abs(aside - rect_middle(piece->rect, !along)),
                          rect_size(piece->rect, !along) / 2);
    }
}

static void keep_pieces_near(const struct roadbed *bed, const struct road_node *node,
                             struct village_plan *plan) {
    struct point far = roadbed_place(bed, bed->ground->rows, bed->ground->columns);
    struct point middle = point_between(bed->first_cell, far, 1, 2);
    struct point at = unrotated(point_minus(middle, node->at), rotation_of(node->heading));
    int64_t reach = point_distance(middle, far) * 9 / 8 + SKIRT + bed->cell_reach;

    int kept = 0;
    for (int i = 0; i < plan->count; i++)
        if (distance_outside(plan->pieces[i].rect, (int32_t)at.x, (int32_t)at.z) <= reach)
            plan->pieces[kept++] = plan->pieces[i];
    plan->count = kept;
}

void grade_village(struct roadbed *bed, const struct road_node *node) {
    const struct world *world = &bed->planner->world;
    struct rect cells = roadbed_cells_near(bed, node->at, TICKS(VILLAGE_METRES) + SKIRT);
    struct village_plan plan;
    plan_village(world, node, &plan);
    keep_pieces_near(bed, node, &plan);
    if (!plan.count)
        return;
    roadbed_begin(bed);

    bool is_grid = bed->ground->level >= FIRST_GRID_LEVEL;
    struct far_look look = {0};
    if (is_grid)
        look = layout_far_look(world, world->recipe->highways->villages.houses,
                               climate_of(bed->planner, node).zone);

    struct rotation rotation = rotation_of(node->heading);
    int32_t half_cell = TICKS_PER_METRE << bed->ground->level >> 1;
    FOR_EACH_IN_RECT(column, row, cells) {
        struct point way = point_minus(roadbed_place(bed, row, column), node->at);
        struct point at = unrotated(way, rotation);
        int32_t out = INT32_MAX;
        for (int i = 0; i < plan.count && out; i++)
            out = MIN(out, distance_outside(plan.pieces[i].rect, (int32_t)at.x, (int32_t)at.z));
        if (out > SKIRT + bed->cell_reach)
            continue;

        // Past its mouths the road has banks of its own.
        int32_t height =
            roadbed_under(bed, plane_height(node, at.x, at.z), abs(node->slope) + abs(node->bank));
        int32_t beyond = out - bed->cell_reach;
        int32_t leeway = bank_leeway(beyond) / GENTLER + bank_leeway(2 * beyond - SKIRT);
        if (bed->ground->height[row][column] >= 0 || beyond <= 0)
            roadbed_fill(bed, row, column, height - leeway);
        roadbed_cut(bed, row, column, height + leeway);
        roadbed_clear(bed, row, column, out - CLEAR_OF_GARDENS);

        if (is_grid)
            paint_cell(
                bed, &plan, look, row, column,
                unrotated(point_plus(way, (struct point){half_cell, 0, half_cell}), rotation));
        else if (beyond < TICKS_PER_METRE)
            bed->ground->block[row][column] = MATERIAL_AIR;
    }
}

// The plane of its footways and gardens, as the slope that a frame takes.
static void slope_of(const struct road_node *node, struct slope *slope) {
    enum { HALF = VILLAGE_METRES / SLOPE_STEP + 3 };
    const int32_t middle[2] = {metres_of(node->at.x), metres_of(node->at.z)};
    slope->side = 2 * HALF;
    for (int axis = 0; axis < 2; axis++)
        slope->corner[axis] = (middle[axis] & -SLOPE_STEP) - (HALF - 1) * SLOPE_STEP;

    struct rotation rotation = rotation_of(node->heading);
    for (int row = 0; row < slope->side; row++)
        for (int column = 0; column < slope->side; column++) {
            struct point knot = point_at_metres(slope->corner[AXIS_X] + column * SLOPE_STEP, 0,
                                                slope->corner[AXIS_Z] + row * SLOPE_STEP);
            struct point at = unrotated(point_minus(knot, node->at), rotation);
            slope->knots[row][column] =
                (int16_t)round_div(plane_height(node, at.x, at.z) + VILLAGE_KERB, TICKS_PER_FINE);
        }
}

// All round a piece, the ground slopes down into the bed. Beside another piece that lies hidden.
static void lay_verge(const struct roadworks *works, const struct worksite *site, struct rect rect,
                      int32_t lift) {
    struct waypoint points[MAX_VERGE_POINTS];
    int count = 0;
    struct plan_point corner = {rect.max[AXIS_X], rect.max[AXIS_Z]};
    for (int compass = 4 + NORTH; compass > NORTH; compass--) {
        int32_t length = rect_size(rect, compass_axis(compass)), pieces = length / VERGE_PIECE + 1;
        for (int32_t i = 0; i < pieces; i++) {
            struct plan_point place = plan_step(corner, compass, 0, between(0, length, i, pieces));
            assert(count < MAX_VERGE_POINTS - 1);
            points[count++] =
                (struct waypoint){.at = point_raised(frame_to_world(site->frame, place), lift)};
        }
        corner = plan_step(corner, compass, 0, length);
    }
    points[count++] = points[0];
    aim_waypoints(points, count);

    struct cross_section section = {0};
    add_verge(works, 0, 0, natural_ground(works, points[0].at), &section);
    build_ribbon(works->builder, (struct ribbon_plan){&section, points, .count = count});
}

// On the node's own plane, so that it meets the roads at its mouths exactly.
static void lay_street(const struct roadworks *works, const struct road_node *node) {
    enum { SEGMENTS = 2 * VILLAGE_REACH / (2 * STATION_SPACING) };
    struct waypoint from = node_mouth(node, ARM_BACK).waypoint,
                    to = node_mouth(node, ARM_AHEAD).waypoint;
    struct waypoint points[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++)
        points[i] = (struct waypoint){point_between(from.at, to.at, i, SEGMENTS), to.heading,
                                      .bank = to.bank};

    struct cross_section section = open_road_section(works, true, natural_ground(works, node->at));
    build_ribbon(works->builder, (struct ribbon_plan){&section, points, .count = SEGMENTS + 1});
}

static void lay_lamps(const struct worksite *site, int32_t model,
                      const struct village_piece *footway) {
    bool is_east = footway->rect.min[AXIS_X] > 0;
    int32_t x =
        is_east ? footway->rect.min[AXIS_X] + LAMP_INSET : footway->rect.max[AXIS_X] - LAMP_INSET;
    int32_t phase = is_east * LAMP_SPACING / 2;
    int32_t z = (int32_t)floor_div(footway->rect.min[AXIS_Z] + LAMP_INSET - phase, LAMP_SPACING) *
                    LAMP_SPACING +
                phase;
    while ((z += LAMP_SPACING) < footway->rect.max[AXIS_Z] - LAMP_INSET)
        lay_prop(site, (struct plan_point){x, z},
                 (struct prop_plan){.heading = compass_heading(is_east ? WEST : EAST),
                                    .model = (uint16_t)model});
}

static void lay_paving(const struct roadworks *works, const struct worksite *site,
                       const struct village_piece *piece) {
    const struct villages *villages = &works->planner->world.recipe->highways->villages;
    bool is_lane = piece->use == VILLAGE_LANE;
    struct pad_style style = {.material = (uint16_t)(is_lane ? villages->lane : villages->footway),
                              .depth = is_lane ? 0 : 2 * VILLAGE_KERB,
                              .layer = is_lane};
    lay_rect(site, style, piece->rect, is_lane ? -VILLAGE_KERB : 0);
    if (!is_lane && villages->lamp != NO_NAME && works->level <= LAST_LAMP_LEVEL)
        lay_lamps(site, villages->lamp, piece);
}

static void lay_parcel(const struct villages *villages, struct parcel parcel,
                       const struct village_piece *piece) {
    parcel.rect = piece->rect;
    parcel.layout = piece->use == VILLAGE_GREEN ? villages->green : villages->houses;
    parcel.fronts[piece->front] = FRONTS_STREET;
    parcel.kerb[piece->front] = compass_axis(piece->front) == AXIS_X ? FOOTWAY_WIDTH : 0;
    parcel.rng.state =
        hash_point(parcel.rng.state, piece->rect.min[AXIS_X], piece->rect.min[AXIS_Z]);

    struct far_look look = layout_far_look(parcel.world, parcel.layout, parcel.climate.zone);
    if (parcel.site.level <= look.last_level) {
        lay_out_parcel(&parcel);
    } else {
        look.roof_percent = MIN(look.roof_percent * ROOFS_FROM_AFAR, 100);
        lay_roof_rows(&parcel, look);
    }
}

void build_village(const struct roadworks *works, const struct road_node *node) {
    const struct world *world = &works->planner->world;
    struct village_plan plan;
    plan_village(world, node, &plan);
    struct slope slope;
    slope_of(node, &slope);
    struct plan_frame frame = frame_at(node->at, node->heading, &slope);

    struct parcel parcel = {.world = world,
                            .site = worksite_of(works->builder, &frame),
                            .density = VILLAGE_DENSITY,
                            .storeys = VILLAGE_STOREYS,
                            .climate = climate_of(works->planner, node),
                            .rng = village_rng(world, node)};
    parcel.palette = (uint32_t)parcel.rng.state;
    bool on_voxels = works->level < FIRST_GRID_LEVEL;
    if (on_voxels)
        lay_street(works, node);

    for (const struct village_piece *piece = plan.pieces; piece < plan.pieces + plan.count;
         piece++) {
        if (piece->use == VILLAGE_STREET || !worksite_touches(&parcel.site, piece->rect))
            continue;
        if (piece->use >= VILLAGE_HOUSES)
            lay_parcel(&world->recipe->highways->villages, parcel, piece);
        else if (on_voxels)
            lay_paving(works, &parcel.site, piece);
        if (on_voxels)
            lay_verge(works, &parcel.site, piece->rect, -VILLAGE_KERB);
    }
}

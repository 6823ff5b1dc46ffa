// The quads of near chunks and of their water. A part is a quad.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/shade.h"

#define QUAD_BYTE(quads, member) RECORDS_BYTE(quads, struct raster_quad, member)
#define QUAD_SHORT(quads, member) RECORDS_SHORT(quads, struct raster_quad, member)

_Static_assert(sizeof(struct raster_quad) == sizeof(int32_t[4]), "a quad is one record");

INLINE struct records quads_at(const struct voxels_item *voxels, lanes indices) {
    return gather_records(voxels->set->quads.bytes, sizeof(struct raster_quad), indices);
}

// In cells from the chunk's origin.
INLINE struct floats3 least_corner(struct records quads) {
    return (struct floats3){to_floats(QUAD_BYTE(quads, x)), to_floats(QUAD_SHORT(quads, y)),
                            to_floats(QUAD_BYTE(quads, z))};
}

static void rasterise_batch(const struct raster_tile *tile, struct visibility *target,
                            const struct raster_item *item, const struct quad_batch *batch) {
    struct quad_axes axes = quad_axes(batch->group);
    bool from_below = batch->group == FACE_WATER && tile->job->eye_height < 0;
    int width_side = (axes.positive != from_below) != (axes.normal == 2);
    floats metres = splat(item->voxels.cell_metres);

    for (int first = 0; first < batch->count; first += LANES) {
        lanes within = first + lane_numbers();
        lanes indices = (int32_t)batch->first + lesser(within, all(batch->count - 1));
        struct records quads = quads_at(&item->voxels, indices);
        struct polygons polygons;
        polygons.corner = transform(
            tile->to_screen, add3(scale3(least_corner(quads), metres), splat3(item->origin)));
        polygons.sides[width_side] = scale3(splat3(tile->to_screen[axes.width]),
                                            to_floats(QUAD_BYTE(quads, width)) * metres);
        polygons.sides[!width_side] = scale3(splat3(tile->to_screen[axes.height]),
                                             to_floats(QUAD_SHORT(quads, height)) * metres);
        polygons.opposite[0] = polygons.opposite[1] = splat(PARALLELOGRAM);
        polygons.owners = (within < batch->count) & (item->first_owner + indices);
        fill_polygons(tile, target, &polygons);

        // Shading would wait for these one by one.
        lanes faces = RECORDS_WORD(quads, struct raster_quad, first_face);
        for (int lane = 0; lane < LANES; lane += 4)
            __builtin_prefetch(
                LIST_ITEMS(struct baked_face, &item->voxels.set->faces) + faces[lane], 0, 2);
    }
}

void rasterise_voxels(const struct raster_tile *tile, struct visibility *target,
                      const struct raster_item *item) {
    const struct voxels_item *voxels = &item->voxels;
    const struct quad_batch *batches = LIST_ITEMS(struct quad_batch, &voxels->set->batches);
    uint32_t count = LIST_COUNT(struct quad_batch, &voxels->set->batches);
    for (uint32_t first = 0; first < count; first += LANES) {
        struct screen_boxes boxes;
        unsigned left = cull_boxes(tile, &voxels->set->boxes, first, count, item->origin, &boxes);
        for (; left; left &= left - 1) {
            int lane = __builtin_ctz(left);
            const struct quad_batch *batch = &batches[first + lane];
            unsigned wanted = batch->skirt ? voxels->skirts : voxels->groups;
            if (wanted >> batch->group & 1 && !box_is_hidden(tile, &boxes, lane))
                rasterise_batch(tile, target, item, batch);
        }
    }
}

INLINE lanes is_skirt(struct records quads) {
    return (QUAD_BYTE(quads, traits) & TRAIT_SKIRT) != 0;
}

// What is baked at a place in cells from the quads' least corners.
INLINE floats baked_value(const struct voxels_item *voxels, struct records quads, floats across,
                          floats up) {
    lanes first = RECORDS_WORD(quads, struct raster_quad, first_face);
    lanes width = QUAD_BYTE(quads, width);
    lanes column = lesser(greater(to_ints(across), all(0)), width - 1),
          row = lesser(greater(to_ints(up), all(0)), QUAD_SHORT(quads, height) - 1);
    lanes faces = gather(voxels->set->faces.bytes,
                         first + (~is_skirt(quads) & FACE_INDEX(column, row, width)));
    return between_corners(faces, saturate(across - to_floats(column)),
                           saturate(up - to_floats(row)));
}

INLINE struct floats3 cells_from_corner(const struct raster_item *item, struct records quads,
                                        const struct fragments *fragments) {
    struct floats3 metres = sub3(fragments->at, splat3(item->origin));
    return sub3(scale3(metres, splat(1 / item->voxels.cell_metres)), least_corner(quads));
}

floats voxel_water_depth(const struct raster_item *item, const struct fragments *fragments) {
    struct records quads = quads_at(&item->voxels, fragments->parts);
    struct floats3 cells = cells_from_corner(item, quads, fragments);
    return WATER_DEPTH(baked_value(&item->voxels, quads, cells.x, cells.z));
}

// Textures lie as shape_quad lays them: upright on walls, and with -Z at the top on level faces.
INLINE struct floats3 albedo_of(const struct raster_tile *tile, const struct raster_item *item,
                                struct records quads, const struct fragments *fragments,
                                struct floats3 normal) {
    const floats per_metre = splat(1.0f / BLOCK_TILE_METRES);
    lanes block = QUAD_BYTE(quads, block), wall = normal.y == 0;
    floats level = masked(~wall, per_metre);
    struct floats3 along_u = {level + normal.z * per_metre, splat(0), -normal.x * per_metre},
                   along_v = {splat(0), masked(wall, -per_metre), level};

    struct floats3 metres = sub3(fragments->at, splat3(item->origin));
    lanes texels =
        sample_ripmap(&tile->job->textures->materials, block,
                      coordinate_on_plane(tile, fragments, normal, along_u, dot(along_u, metres)),
                      coordinate_on_plane(tile, fragments, normal, along_v, dot(along_v, metres)));
    struct floats3 tint = {to_floats(QUAD_BYTE(quads, tint[0])),
                           to_floats(QUAD_BYTE(quads, tint[1])),
                           to_floats(QUAD_BYTE(quads, tint[2]))};
    return mul3(texel_colour(texels), scale3(tint, splat(1.0f / TINT_UNIT)));
}

// Takes a step's normal and openness towards its hillside's.
INLINE void blur_steps(const struct voxels_item *voxels, struct records quads, floats pixel_metres,
                       struct floats3 *normal, floats *open) {
    lanes step =
        gather(voxels->set->faces.bytes, RECORDS_WORD(quads, struct raster_quad, first_face) - 1);
    floats blur = STEP_BLUR(pixel_metres) * channel(step, STEP_SHARE);
    floats x = SIGNED_VALUE(channel(step, STEP_X)), z = SIGNED_VALUE(channel(step, STEP_Z));
    struct floats3 hillside = {x, NORMAL_Y(x, z), z};
    *normal = normalize(lerp3(*normal, hillside, blur));
    *open = lerp(*open, channel(step, STEP_OPENNESS) * SLOPE_OPENNESS(hillside.y), blur);
}

void shade_voxels(const struct raster_tile *tile, const struct raster_item *item,
                  struct fragments *fragments) {
    const struct lighting *lighting = tile->job->lighting;
    struct records quads = quads_at(&item->voxels, fragments->parts);
    lanes traits = QUAD_BYTE(quads, traits), axis = (traits & TRAIT_GROUP) >> 1;
    floats sign = to_floats(1 - 2 * (traits & 1));
    struct floats3 normal = {masked(axis == 0, sign), masked(axis == 1, sign),
                             masked(axis == 2, sign)};

    struct floats3 cells = cells_from_corner(item, quads, fragments);
    floats open = baked_value(&item->voxels, quads, pick(axis == 0, cells.z, cells.x),
                              pick(axis == 1, cells.z, cells.y));
    struct floats3 albedo = albedo_of(tile, item, quads, fragments, normal);

    open *= root(open); // what hides the sky hides the sun too
    blur_steps(&item->voxels, quads, fragments->range * tile->job->pixel_angle, &normal, &open);

    struct floats3 lamps = {0};
    if (lighting->night > 0) {
        floats street = one_if((traits & TRAIT_STREET) != 0);
        struct lamplight ground = lamp_map_read(tile->job, &fragments->at, street);
        open *= 1 - ground.shade;
        lamps = scale3(ground.light, open);
    }
    fragments->light =
        mul3(albedo, add3(outdoor_light(lighting, fragments->at, normal, open), lamps));
}

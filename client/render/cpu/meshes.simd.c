// Buildings and models. A part is a facet.
#include "client/render/cpu/lights.h"
#include "client/render/cpu/rasterise.h"
#include "client/render/cpu/rooms.h"

// What buildings and models have in common at a packet.
struct mesh_surface {
    struct floats3 local; // from the item's origin
    struct floats3 normal;
    struct texture_coordinate u, v;
    lanes material, finish;
    struct floats3 albedo;
    floats glass;
};

// `turn` takes directions and gradients from a model's axes to the world's, and is NULL for a
// building.
INLINE struct mesh_surface surface_of(const struct raster_tile *tile,
                                      const struct raster_item *item,
                                      const struct fragments *fragments, const vec3 *turn) {
    struct records plane = FACET_LINE(&item->mesh, normal, fragments->parts);
    struct mesh_surface surface = {
        .local = sub3(fragments->at, splat3(item->origin)),
        .normal = turn ? transform(turn, records_vector(plane)) : records_vector(plane),
        .material = short_of(plane.word[3], 0),
        .finish = short_of(plane.word[3], 1),
    };

    struct texture_coordinate *coordinates[2] = {&surface.u, &surface.v};
    for (int i = 0; i < 2; i++) {
        struct records map = FACET_LINE(&item->mesh, uv[i], fragments->parts);
        struct floats3 gradient = turn ? transform(turn, records_vector(map)) : records_vector(map);
        *coordinates[i] = coordinate_on_plane(tile, fragments, surface.normal, gradient,
                                              dot(gradient, surface.local) + (floats)map.word[3]);
    }

    lanes texels =
        sample_ripmap(&tile->job->textures->materials, surface.material, surface.u, surface.v);
    surface.albedo = texel_colour(texels);
    surface.glass = channel(texels, 3);
    return surface;
}

// Lays the sky that a surface mirrors over its light. Below the horizon it mirrors a dimmer town.
static void add_gloss(const struct lighting *lighting, struct fragments *fragments,
                      const struct floats3 *normal, floats head_on, floats gloss) {
    floats cosine = -dot(fragments->direction, *normal);
    struct floats3 mirrored = add3(fragments->direction, scale3(*normal, 2 * cosine));
    floats brightness = SKY_IN_GLASS(mirrored.y);
    mirrored.y = absolute(mirrored.y);
    fragments->light = lerp3(fragments->light, scale3(sky_colour(lighting, &mirrored), brightness),
                             GLASS_MIRRORS * FRESNEL(head_on, cosine) * gloss);
}

// Its own spotlights, and what the streets throw up its walls.
INLINE struct floats3 floodlight(const struct lighting *lighting,
                                 const struct raster_building *building,
                                 const struct mesh_surface *surface, floats height) {
    struct floats3 light =
        scale3(splat3(lighting->street_glow), GLOW_ON_BUILDING(height, surface->normal.y));
    if (!building->spotlights || !any(height < building->spotlights[0].reach))
        return light;

    floats beams = {0};
    for (const struct spotlight *spot = building->spotlights;
         spot < building->spotlights + BUILDING_SPOTLIGHTS; spot++)
        beams += beam(sub3(surface->local, splat3(spot->position)), surface->normal,
                      spot->direction, spot->cone, spot->reach);
    return add_scaled(light, building->spotlights[0].colour, beams * lighting->night);
}

// The picture of windows, a texel to each, says which are lit.
INLINE struct floats3 room_lamps(const struct raster_job *job,
                                 const struct raster_building *building,
                                 const struct mesh_surface *surface) {
    const struct ripmaps *windows = &job->textures->windows;
    const float *first = building->look.first_window, count = (float)windows->size;
    struct texture_coordinate u = {WINDOW_PLACE(surface->u.at, count, first[0]),
                                   surface->u.per_pixel * (1 / count)},
                              v = {WINDOW_PLACE(surface->v.at, count, first[1]),
                                   surface->v.per_pixel * (1 / count)};
    return mul3(texel_colour(sample_ripmap(windows, all(0), u, v)),
                splat3(building->look.room_colour));
}

// What shines out through the glass, whose own picture gives it a pattern. Shops are all lit.
INLINE struct floats3 window_light(const struct mesh_surface *surface, struct floats3 lamps,
                                   floats range) {
    static const vec3 shop_colour = {7.0f, 4.6f, 2.4f};
    struct floats3 light =
        pick3(surface->finish == SURFACE_SHOPFRONT, mul3(surface->albedo, splat3(shop_colour)),
              scale3(lamps, THROUGH_WINDOW(surface->albedo.y)));
    return scale3(light, surface->glass * WINDOW_GLARE(range));
}

static struct floats3 room_light(const struct raster_job *job, const struct mesh_item *mesh,
                                 const struct fragments *fragments,
                                 const struct mesh_surface *surface, const struct floats3 *paint,
                                 const struct floats3 *lamps) {
    const float night = job->lighting->night;
    lanes shop = surface->finish == SURFACE_SHOP;
    struct floats3 across = records_vector(FACET_LINE(mesh, uv[0], fragments->parts));
    struct room_pane pane = {
        surface->normal,
        *paint,
        surface->u.at,
        surface->v.at,
        .cells_across = root(dot(across, across)),
        .cells_up = records_vector(FACET_LINE(mesh, uv[1], fragments->parts)).y,
        .texture = surface->material,
        .lit = pick(shop, splat(1), splat(night)),
    };

    struct floats3 in_shop =
        scale3(splat3((vec3){1, SHOP_GREEN, SHOP_BLUE}), splat(SHOP_LAMPS(night)));
    struct floats3 at_home = add_scaled(scale3(*lamps, splat(night * HOME_LAMPS)), GLM_VEC3_ONE,
                                        splat(HOME_DAYLIGHT(night)));
    return mul3(room_albedo(job, fragments, &pane), pick3(shop, in_shop, at_home));
}

// A wall that is far for its size takes one mipmap all over, as if each pixel lay at the building's
// foot. Between two mipmaps its windows change too much to hide the seam.
INLINE struct fragments seen_from_afar(const struct raster_tile *tile,
                                       const struct raster_item *item, struct fragments fragments) {
    const float far_sizes = 2.5f, sharper = 0.8f; // so that windows last as long as on OpenGL
    vec3 foot;
    glm_mat3_mulv((vec3 *)tile->to_screen, (float *)item->origin, foot);
    struct floats3 local = sub3(fragments.at, splat3(item->origin));
    lanes far = dot(local, local) * (far_sizes * far_sizes) < foot[2] * fabsf(foot[2]);

    fragments.direction = pick3(far, splat3(item->origin), fragments.direction);
    fragments.depth = pick(far, splat(sharper * foot[2]), fragments.depth);
    return fragments;
}

void shade_building(const struct raster_tile *tile, const struct raster_item *item,
                    struct fragments *fragments) {
    const float foot_openness = 0.68f, open_metres = 45;
    const float low_gloss = 0.09f, high_gloss = 0.24f;
    const struct lighting *lighting = tile->job->lighting;
    const struct raster_building *building = item->mesh.building;
    struct fragments sampled = seen_from_afar(tile, item, *fragments);
    struct mesh_surface surface = surface_of(tile, item, &sampled, NULL);
    floats height = surface.local.y;
    fragments->stands_out = STANDS_OUT(height);

    floats open = lerp(splat(foot_openness), splat(1),
                       maximum(root(ramp(0, open_metres, height)), surface.normal.y));
    struct floats3 light = outdoor_light(lighting, fragments->at, surface.normal, open);
    if (lighting->night > 0)
        light = add_scaled(add3(light, floodlight(lighting, building, &surface, height)),
                           GLM_VEC3_ONE, lighting->night * SURFACE_GLOW(surface.finish));

    struct records first_line = FACET_LINE(&item->mesh, corner, fragments->parts);
    struct floats3 paint = texel_colour(RECORDS_WORD(first_line, struct facet, paint));
    struct floats3 tint =
        mul3(lerp3(paint, splat3(GLM_VEC3_ONE), surface.glass), splat3(building->look.tint));
    fragments->light = mul3(mul3(surface.albedo, tint), light);

    lanes indoors = surface.finish >= SURFACE_HOME;
    if (!any(indoors | (surface.glass > 0)))
        return;
    struct floats3 lamps = {0};
    if (lighting->night > 0)
        lamps = room_lamps(tile->job, building, &surface);
    if (any(indoors))
        fragments->light =
            pick3(indoors, room_light(tile->job, &item->mesh, fragments, &surface, &paint, &lamps),
                  fragments->light);

    add_gloss(lighting, fragments, &surface.normal,
              lerp(splat(low_gloss), splat(high_gloss), ABOVE_CANYON(height)),
              pick(indoors, splat(1), surface.glass));
    if (lighting->night > 0)
        fragments->light =
            add3(fragments->light, scale3(window_light(&surface, lamps, fragments->range),
                                          masked(~indoors, splat(lighting->night))));
}

INLINE struct floats3 smooth_normal_at(const struct mesh_item *mesh, lanes facets,
                                       struct floats3 in_model) {
    floats axes[3];
    for (int i = 0; i < 3; i++) {
        struct records map = gather_records(mesh->normals->axes[i], sizeof *mesh->normals, facets);
        axes[i] = dot(records_vector(map), in_model) + (floats)map.word[3];
    }
    return normalize(transform(mesh->model->axes, (struct floats3){axes[0], axes[1], axes[2]}));
}

void shade_model(const struct raster_tile *tile, const struct raster_item *item,
                 struct fragments *fragments) {
    const struct mesh_item *mesh = &item->mesh;
    const struct lighting *lighting = tile->job->lighting;
    const struct model_info *model = &tile->job->catalogue->models[mesh->model->shape % MAX_MODELS];
    mat3 turn;
    glm_mat3_copy((vec3 *)mesh->model->axes, turn);
    glm_mat3_scale(turn, 1 / glm_vec3_norm2(turn[0]));
    struct mesh_surface surface = surface_of(tile, item, fragments, turn);
    struct floats3 normal =
        smooth_normal_at(mesh, fragments->parts, transform_back(turn, surface.local));

    floats open = MODEL_OPENNESS(absolute(surface.local.y));
    struct floats3 light = outdoor_light(lighting, fragments->at, normal, open);
    if (lighting->night > 0 && IS_ON_STREET(model->aloft, mesh->label)) {
        struct floats3 lamps = lamp_map_read(tile->job, &fragments->at, splat(FAR_PROP_GLOW)).light;
        light = add3(light, scale3(lamps, LAMPS_ON_MODEL(surface.local.y, normal.y)));
    }

    int32_t lens = (int32_t)mesh->model->lens;
    floats glow = FINISH_LIGHT(surface.finish, lens, lighting->night) +
                  MODEL_GLOW((float)model->glow, lighting->night),
           dimming = FINISH_SHADE(surface.finish, lens);
    struct floats3 paint = pick3(surface.finish == FINISH_PAINT, splat3(mesh->model->paint),
                                 (struct floats3){dimming, dimming, dimming});
    fragments->light =
        mul3(mul3(surface.albedo, paint), add3(light, (struct floats3){glow, glow, glow}));

    floats gloss = maximum(surface.glass, splat(MODEL_GLOSS(model->aloft, mesh->label)));
    if (any(gloss > 0))
        add_gloss(lighting, fragments, &normal, splat(MODEL_HEAD_ON), gloss);
}

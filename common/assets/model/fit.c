#include "common/assets/model/fit.h"

#include <cglm/cglm.h>

static void turn(struct model_draft *draft, float degrees) {
    float radians = glm_rad(-degrees);
    for (int i = 0; i < DRAFT_COUNT(triangle, draft); i++) {
        struct draft_triangle *triangle = &DRAFT_ITEMS(triangle, draft)[i];
        glm_vec3_rotate(triangle->normal, radians, GLM_YUP);
        for (int corner = 0; corner < 3; corner++) {
            glm_vec3_rotate(triangle->corners[corner].position, radians, GLM_YUP);
            glm_vec3_rotate(triangle->corners[corner].normal, radians, GLM_YUP);
        }
    }
}

static float *position_of(const struct model_draft *draft, int corner) {
    return DRAFT_ITEMS(triangle, draft)[corner / 3].corners[corner % 3].position;
}

static float longest_side(const vec3 min, const vec3 max) {
    vec3 size;
    glm_vec3_sub((float *)max, (float *)min, size);
    return glm_vec3_max(size);
}

void drafts_fit(struct model_draft *drafts, int count, struct model_fit fit) {
    for (int i = 0; fit.yaw != 0 && i < count; i++)
        turn(&drafts[i], fit.yaw);
    if (fit.metres == 0)
        return;

    vec3 box[2], foot;
    glm_aabb_invalidate(box);
    for (int corner = 0; corner < 3 * DRAFT_COUNT(triangle, drafts); corner++) {
        glm_vec3_minv(box[0], position_of(drafts, corner), box[0]);
        glm_vec3_maxv(box[1], position_of(drafts, corner), box[1]);
    }
    glm_aabb_center(box, foot);
    foot[1] = box[0][1];

    float scale = fit.metres / glm_max(longest_side(box[0], box[1]), FLT_EPSILON);
    for (struct model_draft *draft = drafts; draft < drafts + count; draft++)
        for (int corner = 0; corner < 3 * DRAFT_COUNT(triangle, draft); corner++) {
            float *position = position_of(draft, corner);
            glm_vec3_sub(position, foot, position);
            glm_vec3_scale(position, scale, position);
            glm_vec3_clamp(position, -MAX_MODEL_NUMBER, MAX_MODEL_NUMBER);
        }
}

// Metres along the longest side.
struct size_range {
    float least, most;
};

static struct size_range usual_size(const struct model_mesh *replaced, enum label label) {
    const float leeway = 2;
    if (replaced) {
        float side = longest_side(replaced->min, replaced->max);
        return (struct size_range){side / leeway, side * leeway};
    }

    switch (label) {
    case LABEL_CAR:
        return (struct size_range){2.5f, 25};
    case LABEL_LAMP:
    case LABEL_SIGNAL:
        return (struct size_range){1, 30};
    case LABEL_BUILDING:
        return (struct size_range){2, 2 * MAX_MODEL_METRES};
    default:
        return (struct size_range){0.2f, 80};
    }
}

void report_wrong_size(const struct model_draft *draft, const struct model_mesh *mesh,
                       const struct model_mesh *replaced, enum label label) {
    float side = longest_side(mesh->min, mesh->max);
    struct size_range usual = usual_size(replaced, label);
    if (side < usual.least || side > usual.most)
        asset_source_warn(draft->source,
                          "%s measures %.3g m, where %.3g to %.3g m would fit; export it in "
                          "metres, or give it \"metres\" in a recipe",
                          draft->path, (double)side, (double)usual.least, (double)usual.most);
}

#include "server/world/city/grading.h"

// The cells within some distance of a site's centre.
static struct rect cells_within(const struct site *site, const struct ground *ground,
                                int32_t reach) {
    struct rect cells = ground_cells(ground);
    return site->endless ? cells
                         : ground_cells_in(ground, cells,
                                           rect_around(site->centre[0], site->centre[1], reach));
}

// At the coarsest level a city is a few cells wide, and is only painted on the land.
static void grade_site(struct planner *planner, const struct site *site, struct ground *ground) {
    struct rect cells = cells_within(site, ground, site_graded_reach(site));
    if (!site_grades(site, ground_area(ground, ground_cells(ground))) || rect_is_empty(cells))
        return;
    if (ground->level == MAX_LEVEL) {
        paint_site(planner, site, ground, cells);
        return;
    }

    const struct town *town = town_of(planner, site);
    VECTOR_PICK(level_land, planner->path)(town, ground, cells, planner->street_heights);
    if (ground->level < FIRST_GRID_LEVEL)
        grade_bed(planner, town, ground, cells);
    else
        paint_town(planner, town, ground, cells);
}

bool city_grade(struct planner *planner, struct ground *ground) {
    struct site_search search = sites_near(planner, ground_area(ground, ground_cells(ground)));
    bool in_town = false;
    for (; next_site(planner, &search); in_town = true)
        grade_site(planner, search.site, ground);
    return in_town;
}
